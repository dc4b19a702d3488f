package repl

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/workitem"
)

// The commands of cuda-gdb.

// maxBlocksListed bounds a listing of a grid, which may have billions.
const maxBlocksListed = 4096

var (
	coordinateNames = []string{"kernel", "block", "thread", "warp", "lane"}
	// coordinatePattern matches a name and any numbers after it.
	coordinatePattern = regexp.MustCompile(`^\s*([a-z]+)([\s\d,()]*)`)
)

// A focus is a thread by its block and its place there.
type focus struct {
	whole         workitem.Range
	warpSize      uint64
	block, thread workitem.ID
}

func (f focus) linearThread() uint64 { return linearIndex(f.thread, f.whole.Local) }

func linearIndex(id, extent workitem.ID) uint64 { return id[0] + extent[0]*(id[1]+extent[1]*id[2]) }

func (f focus) coordinate(name string) string {
	switch name {
	case "block":
		return f.block.String()
	case "thread":
		return f.thread.String()
	case "warp":
		return fmt.Sprint(f.linearThread() / f.warpSize)
	case "lane":
		return fmt.Sprint(f.linearThread() % f.warpSize)
	}
	return "0" // the launch under the debugger is the only kernel
}

// set changes one coordinate, and reports whether the launch has it.
func (f *focus) set(name string, id workitem.ID) bool {
	number := id[0]
	isNumber := id == workitem.ID{number} && number < workitem.MaxGroupSize
	setThread := func(warp, lane uint64) bool {
		linear := warp*f.warpSize + lane
		f.thread = f.whole.Local.At(linear)
		return isNumber && lane < f.warpSize && linear < f.whole.Local.Volume()
	}
	switch name {
	case "block":
		f.block = id
		return isInside(id, f.whole.Groups())
	case "thread":
		f.thread = id
		return isInside(id, f.whole.Local)
	case "warp":
		return setThread(number, f.linearThread()%f.warpSize)
	case "lane":
		return setThread(f.linearThread()/f.warpSize, number)
	}
	return id == workitem.ID{}
}

func isInside(id, extent workitem.ID) bool {
	return id[0] < extent[0] && id[1] < extent[1] && id[2] < extent[2]
}

func (f focus) global() (id workitem.ID) {
	for d := range id {
		id[d] = f.whole.Offset[d] + f.block[d]*f.whole.Local[d] + f.thread[d]
	}
	return id
}

// cuda changes the coordinates that are given with numbers. If none is, it shows those that are named.
func (r *REPL) cuda(arguments string) error {
	l := r.run.Launch()
	f := focus{whole: l.Range, warpSize: uint64(l.SubGroupSize), block: r.run.Focus().Group, thread: r.run.Focus().Local}
	var shown []string
	changed := false
	for rest := cmp.Or(arguments, "kernel block thread"); rest != ""; {
		match := coordinatePattern.FindStringSubmatch(rest)
		if match == nil {
			return errUsage
		}
		rest = rest[len(match[0]):]
		i, err := choose("coordinate", match[1], coordinateNames)
		if err != nil {
			return err
		}
		name, numbers := coordinateNames[i], strings.TrimSpace(match[2])
		if numbers == "" {
			shown = append(shown, name+" "+f.coordinate(name))
			continue
		}
		id, err := parseID(numbers)
		if err != nil {
			return err
		}
		if !f.set(name, id) {
			return fmt.Errorf("there is no %s %s: the launch has %s", name, numbers, r.extent())
		}
		changed = true
	}
	if changed {
		return r.switchTo(f.global())
	}
	r.say("%s", strings.Join(shown, ", "))
	return nil
}

func (r *REPL) switchTo(global workitem.ID) error {
	item, err := r.run.ItemAt(global)
	if err != nil {
		return err
	}
	r.motion = &debugger.Motion{Kind: debugger.Switch, Item: &item}
	return nil
}

func (r *REPL) infoCUDA(name string) error {
	lists := []topic{
		{name: "kernels", show: (*REPL).cudaKernels},
		{name: "blocks", show: (*REPL).cudaBlocks},
		{name: "threads", show: (*REPL).cudaThreads},
	}
	if name == "" {
		return errors.New("write info cuda kernels, blocks or threads")
	}
	return r.showTopic(lists, name)
}

func (r *REPL) cudaKernels(string) error {
	l := r.run.Launch()
	r.showRows([][]string{
		{"  Kernel", "GridDim", "BlockDim", "Name"},
		{"* 0", l.Range.Groups().String(), l.Range.Local.String(), l.Kernel.Name},
	})
	return nil
}

// A stretch is consecutive threads or blocks that stand alike.
type stretch struct {
	standing
	first, last workitem.Item
	count       int
	hasFocus    bool
}

func extend(stretches []stretch, item workitem.Item, s standing, isFocus bool) []stretch {
	if len(stretches) == 0 || stretches[len(stretches)-1].standing != s {
		stretches = append(stretches, stretch{standing: s, first: item})
	}
	open := &stretches[len(stretches)-1]
	open.last = item
	open.count++
	open.hasFocus = open.hasFocus || isFocus
	return stretches
}

// listedBlocks returns the first thread of each block, or of those round the chosen one.
func (r *REPL) listedBlocks() (firsts []workitem.Item) {
	whole := r.run.Launch().Range
	blocks := whole.Groups().Volume()
	count := min(blocks, maxBlocksListed)
	chosen := linearIndex(r.run.Focus().Group, whole.Groups())
	start := min(chosen-min(chosen, count/2), blocks-count)
	if count < blocks {
		r.say("The nearest %d of %d blocks:", count, blocks)
	}
	for i := range count {
		firsts = append(firsts, whole.Item(start+i, 0))
	}
	return firsts
}

func (r *REPL) cudaThreads(string) error {
	var stretches []stretch
	for _, first := range r.listedBlocks() {
		for _, item := range r.run.Group(first) {
			stretches = extend(stretches, item, r.standingOf(item), item == r.run.Focus())
		}
	}
	rows := [][]string{{"  BlockIdx", "ThreadIdx", "To BlockIdx", "ThreadIdx", "Count", "State", "Place"}}
	for _, s := range stretches {
		rows = append(rows, []string{
			focusMark(s.hasFocus) + s.first.Group.String(), s.first.Local.String(), s.last.Group.String(), s.last.Local.String(),
			strconv.Itoa(s.count), s.status, s.place,
		})
	}
	r.showRows(rows)
	return nil
}

func (r *REPL) cudaBlocks(string) error {
	var stretches []stretch
	for _, first := range r.listedBlocks() {
		status := r.run.Status(first)
		differs := func(item workitem.Item) bool { return r.run.Status(item) != status }
		if r.run.Frames(first)[0].Live() || slices.ContainsFunc(r.run.Group(first), differs) {
			status = interp.Running
		}
		stretches = extend(stretches, first, standing{status: status.String()}, first.Group == r.run.Focus().Group)
	}
	rows := [][]string{{"  BlockIdx", "To BlockIdx", "Count", "State"}}
	for _, s := range stretches {
		first := focusMark(s.hasFocus) + s.first.Group.String()
		rows = append(rows, []string{first, s.last.Group.String(), strconv.Itoa(s.count), s.status})
	}
	r.showRows(rows)
	return nil
}
