package command

import (
	"fmt"
	"hash/crc32"
	"runtime/debug"
	"slices"

	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// An asynchronous transfer or mapping has the host's bytes on loan until the host has waited for
// it. Commands run early here, so a host that used the bytes too soon would get away with it, and
// its loads and stores cannot be seen. Instead:
//
//   - Bytes that are bound for the host are withheld until the loan ends. A load gets stale ones.
//   - The host's bytes have a checksum. If that differs at the end, the host has stored to them.
//   - Bytes that are still withheld at exit were never waited for.
//
// A loan also ends when another command needs the bytes, since that may rightly follow it.

// maxLoans bounds the search that each command makes. Past it, the oldest loan ends early.
const maxLoans = 1024

// A purpose is what a command borrows the host's bytes as.
type purpose string

const (
	source      purpose = "source"
	destination purpose = "destination"
	mapped      purpose = "mapped region"
)

func (p purpose) mode() hazard.Mode {
	if p == source {
		return hazard.Read
	}
	return hazard.Write
}

type loan struct {
	hazard.Access[*actor]
	purpose    purpose
	allocation *allocation // at the command's other end
	host       region.Region
	addresses  hazard.Set
	checksum   uint32
	withheld   region.Region // has no Object for a source
}

func (c *Context) borrow(e *queue.Event, host, device region.Region, p purpose) *loan {
	return &loan{
		Access:  hazard.Access[*actor]{Task: e.Task, Mode: p.mode(), By: actorOf(e, &c.words)},
		purpose: p, allocation: c.allocationOf(device.Root()), host: host, addresses: host.Addresses(),
	}
}

// reserve makes room for the bytes to withhold, and reports whether there is any.
func (l *loan) reserve() bool {
	packed := region.Packed(l.host.Extent)
	room, err := memory.New(int64(packed.Span()))
	if err != nil {
		return false
	}
	packed.Object = room
	l.withheld = packed
	return true
}

func checksumOf(r region.Region) (sum uint32) {
	for row := range r.Rows() {
		sum = crc32.Update(sum, crc32.IEEETable, r.Object.Bytes()[row.Start:row.End])
	}
	return sum
}

// succeeds runs a function that accesses the host's memory, and reports whether that was all there.
func succeeds(access func()) (ok bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, faulted := cause.(memoryFault); cause != nil && !faulted {
			panic(cause)
		}
	}()
	access()
	return true
}

// giveBack delivers what was withheld, and reports whether the host had left the bytes alone. If
// not, they may have been freed, and nothing is delivered.
func (l *loan) giveBack() bool {
	if l.withheld.Object != nil {
		defer l.withheld.Object.Release()
	}
	var untouched bool
	present := succeeds(func() {
		untouched = checksumOf(l.host) == l.checksum
		if untouched && l.withheld.Object != nil {
			l.host.CopyBytesFrom(l.withheld)
		}
	})
	return present && untouched
}

// loans holds those of a process that have not ended, oldest first.
type loans struct {
	list   []*loan
	report func(plugins.Finding)
}

func (ls *loans) open(l *loan) {
	l.checksum = checksumOf(l.host)
	if len(ls.list) == maxLoans {
		ls.end(ls.list[0])
		ls.list = slices.Delete(ls.list, 0, 1)
	}
	ls.list = append(ls.list, l)
}

func (ls *loans) end(l *loan) {
	if l.giveBack() {
		return
	}
	ls.report(l.finding(fmt.Sprintf("the host changes or frees the %s of %v before it has waited for the command", l.purpose, l.By)))
	if l.purpose == mapped { // what the host has stored is not to be reported again
		l.host.Define()
	}
}

// endEach ends the loans that pass a test.
func (ls *loans) endEach(due func(*loan) bool) {
	ls.list = slices.DeleteFunc(ls.list, func(l *loan) bool {
		if !due(l) {
			return false
		}
		ls.end(l)
		return true
	})
}

func (ls *loans) endSettled() { ls.endEach(func(l *loan) bool { return l.Task.Settled() }) }

// makeWayFor ends the loans that conflict with a new one, and reports those that it does not follow.
func (ls *loans) makeWayFor(later *loan) {
	ls.endEach(func(earlier *loan) bool {
		if !later.Mode.Conflicts(earlier.Mode) || earlier.addresses.Intersect(later.addresses).Empty() {
			return false
		}
		if !later.Task.Follows(earlier.Task) {
			ls.report(later.By.words.unorderedOnHost(hazard.Race[*actor]{Later: later.Access, Earlier: earlier.Access}))
		}
		return true
	})
}

// makeWayIn ends the loans of an object's bytes, before a command accesses it or it is released.
func (ls *loans) makeWayIn(root *memory.Object) {
	if len(ls.list) == 0 {
		return
	}
	addresses := region.Whole(root).Addresses().Hull()
	ls.endEach(func(l *loan) bool { return !l.addresses.Hull().Intersect(addresses).Empty() })
}

// reportWithheld is for the end of the process.
func (ls *loans) reportWithheld() {
	for _, l := range ls.list {
		if l.purpose != source {
			ls.report(l.finding(fmt.Sprintf("the host never waits for %v, so it cannot have had the data", l.By)))
		}
	}
}

func (l *loan) finding(message string) plugins.Finding {
	return plugins.Finding{
		Kind: plugins.UnorderedCommands, Message: message, Hint: l.By.words.WaitHint,
		Locations: []plugins.Location{hazard.Locate(l.By, plugins.Primary, l.Mode.Participle())},
		Object:    fmt.Sprintf("the host's copy of %d bytes of %v", l.addresses.Size(), l.allocation),
	}
}
