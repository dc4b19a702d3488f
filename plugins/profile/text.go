package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
)

// worstLines is how many lines a summary shows.
const worstLines = 10

// longestLine is how many bytes of a source line are shown.
const longestLine = 160

// String returns the totals, and the costliest lines with a hint for each.
func (d *Data) String() string {
	total := d.Total()
	names := d.fileNames()
	var out strings.Builder
	fmt.Fprintf(&out, "profile of %s\n", usertext.Count(d.Launches, "launch"))
	for _, fact := range facts(&total) {
		fmt.Fprintf(&out, "  %-13s %s\n", fact.name+":", fact.text)
	}
	for _, line := range worst(d.Lines(), &total) {
		c := &line.Counts
		fmt.Fprintf(&out, "\n%s: %s of the cost: %s\n", line.position(names), percent(c.Cost(), total.Cost()), brief(c))
		if source := strings.TrimSpace(ir.Line(d.Files[line.File].Text, line.Line)); source != "" {
			fmt.Fprintf(&out, "%5d | %s\n", line.Line, usertext.Shorten(source, longestLine))
		}
		fmt.Fprintf(&out, "  hint: %s\n", line.Hint())
	}
	return usertext.EscapeLines(out.String())
}

// worst returns the first three lines, and others that have a tenth of the cost or, if they waste it, a hundredth.
func worst(lines []Line, total *Counts) (chosen []Line) {
	for i, line := range lines {
		cost := line.Counts.Cost()
		isCostly := i < 3 || 10*cost >= total.Cost()
		isWasteful := 100*cost >= total.Cost() && line.Counts.waste() != noWaste
		if cost > 0 && len(chosen) < worstLines && (isCostly || isWasteful) {
			chosen = append(chosen, line)
		}
	}
	return chosen
}

func (f Frame) position(fileNames []string) string {
	if f.Line == 0 {
		return f.Function
	}
	return fileNames[f.File] + ":" + strconv.Itoa(f.Line)
}

type fact struct{ name, text string }

// facts describes all counts that are not zero.
func facts(c *Counts) []fact {
	list := []fact{{"instructions", fmt.Sprintf("%s, issued as %s for whole warps; %s of their lanes idle",
		grouped(c[Instructions]), grouped(c[WarpInstructions]), idleShare(c))}}
	traffic := func(name string, read, written int64, rest string) {
		if read+written > 0 {
			list = append(list, fact{name, fmt.Sprintf("%s bytes read, %s written%s", grouped(read), grouped(written), rest)})
		}
	}
	traffic("global", c[GlobalRead], c[GlobalWritten], fmt.Sprintf("; %s sectors in %s requests, %s of them in excess",
		grouped(c[Sectors]), grouped(c[GlobalRequests]), grouped(c[ExcessSectors])))
	traffic("constant", c[ConstantRead], 0, "")
	traffic("local", c[LocalRead], c[LocalWritten], fmt.Sprintf("; %s bank conflicts in %s requests",
		grouped(c[BankConflicts]), grouped(c[LocalRequests])))
	traffic("private", c[PrivateRead], c[PrivateWritten], "")
	if c[Atomics] > 0 {
		text := fmt.Sprintf("%s, of which %s wait for another in their warp", grouped(c[Atomics]), grouped(c[AtomicConflicts]))
		list = append(list, fact{"atomics", text})
	}
	if c[Barriers] > 0 {
		list = append(list, fact{"barriers", grouped(c[Barriers]) + " passed by work-items"})
	}
	return list
}

func brief(c *Counts) string {
	parts := []string{grouped(c[Instructions]) + " instructions"}
	if c[IdleLanes] > 0 {
		parts = append(parts, idleShare(c)+" idle lanes")
	}
	for _, m := range [...]Metric{Sectors, BankConflicts, AtomicConflicts} {
		if c[m] > 0 {
			parts = append(parts, grouped(c[m])+" "+strings.ReplaceAll(m.String(), "_", " "))
		}
	}
	return strings.Join(parts, ", ")
}

func idleShare(c *Counts) string { return percent(c[IdleLanes], c[IdleLanes]+c[Instructions]) }

func percent(part, whole int64) string { return fmt.Sprintf("%.0f%%", 100*ratio(part, whole)) }

func ratio(part, whole int64) float64 { return float64(part) / float64(max(whole, 1)) }

// grouped formats a count with commas: 1,048,576.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

const noWaste = numMetrics

// waste returns the metric that wastes most, if that is at least a tenth of the cost.
func (c *Counts) waste() Metric {
	wasted := Counts{
		IdleLanes:       int64(ratio(c[IdleLanes], c[IdleLanes]+c[Instructions]) * float64(c[WarpInstructions])),
		ExcessSectors:   sectorCost * c[ExcessSectors],
		BankConflicts:   bankConflictCost * c[BankConflicts],
		AtomicConflicts: atomicConflictCost * c[AtomicConflicts],
	}
	if most := slices.Max(wasted[:]); most > 0 && 10*most >= c.Cost() {
		return Metric(slices.Index(wasted[:], most))
	}
	return noWaste
}

// Hint says what wastes most on the line, and what to try.
func (l *Line) Hint() string {
	c := &l.Counts
	switch c.waste() {
	case ExcessSectors:
		return fmt.Sprintf("a warp touches %.1f sectors where %.1f would do%s; "+
			"let neighbouring work-items access neighbouring elements, or go through local memory",
			ratio(c[Sectors], c[GlobalRequests]), ratio(c[Sectors]-c[ExcessSectors], c[GlobalRequests]), l.spacing(memory.Global))
	case BankConflicts:
		return fmt.Sprintf("bank conflicts add %.1f passes to each access%s; "+
			"pad the array's rows, or reorder its elements, so that a warp's words fall in different banks",
			ratio(c[BankConflicts], c[LocalRequests]), l.spacing(memory.Local))
	case AtomicConflicts:
		return percent(c[AtomicConflicts], c[Atomics]) + " of the atomic operations wait for another of their warp on the same address; " +
			"combine the values within the sub-group or work-group first"
	case IdleLanes:
		return idleShare(c) + " of the lanes are idle, since their warps diverge; " +
			"give neighbouring work-items the same branches and loop counts"
	}
	return l.hintWithoutWaste()
}

func (l *Line) hintWithoutWaste() string {
	switch c := &l.Counts; {
	case c[WarpInstructions] > 0 && c[Instructions]+c[IdleLanes] == c[WarpInstructions]:
		return "each warp has a single work-item; a GPU needs larger work-groups"
	case sectorCost*c[Sectors] > c[WarpInstructions]:
		return "the accesses are coalesced; only moving fewer bytes would help"
	case c[Barriers] > 0:
		return "little is wasted here; only passing fewer barriers would help"
	}
	return "little is wasted here; only running it less often would help"
}

// spacing describes the worst access to a space: ": the lanes are 512 bytes apart in out".
func (l *Line) spacing(space memory.Space) string {
	for _, p := range l.Patterns {
		if p.Space == space {
			return fmt.Sprintf(": the lanes are %s in %s", cmp.Or(p.stride(), "scattered"), p.Object)
		}
	}
	return ""
}

// stride describes the step between most neighbouring lanes, or returns "" if there is none.
func (p *Pattern) stride() string {
	steps := map[int64]int{}
	all := 0
	previous := int64(-1)
	for _, offset := range p.Offsets {
		if offset < 0 {
			continue
		}
		if previous >= 0 {
			steps[max(offset-previous, previous-offset)]++
			all++
		}
		previous = offset
	}
	for step, n := range steps {
		if 2*n > all {
			return usertext.Count(step, "byte") + " apart"
		}
	}
	return ""
}
