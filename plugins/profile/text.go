package profile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/front/ir"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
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
	for _, fact := range facts(&total, d.Dialect) {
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
func facts(c *Counts, dialect program.Dialect) []fact {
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
	traffic(dialect.SpaceName(memory.Local), c[LocalRead], c[LocalWritten], fmt.Sprintf("; %s bank conflicts in %s requests",
		grouped(c[BankConflicts]), grouped(c[LocalRequests])))
	private := "private"
	if dialect.LikeCUDA() {
		private = "per thread" // not "local", since a GPU keeps most of it in registers
	}
	traffic(private, c[PrivateRead], c[PrivateWritten], "")
	if c[AsyncCopied] > 0 {
		list = append(list, fact{"async copies", grouped(c[AsyncCopied]) + " bytes"})
	}
	if c[MatrixProducts] > 0 {
		text := fmt.Sprintf("%s products by warps, with %s multiply-adds", grouped(c[MatrixProducts]), grouped(c[MatrixMultiplyAdds]))
		list = append(list, fact{"matrices", text})
	}
	if c[Atomics] > 0 {
		text := fmt.Sprintf("%s, of which %s wait for another in their warp", grouped(c[Atomics]), grouped(c[AtomicConflicts]))
		list = append(list, fact{"atomics", text})
	}
	if c[Barriers] > 0 {
		list = append(list, fact{"barriers", grouped(c[Barriers]) + dialect.Words(" passed by work-items")})
	}
	return list
}

func brief(c *Counts) string {
	parts := []string{grouped(c[Instructions]) + " instructions"}
	if c[IdleLanes] > 0 {
		parts = append(parts, idleShare(c)+" idle lanes")
	}
	for _, m := range [...]Metric{MatrixProducts, Sectors, BankConflicts, AtomicConflicts} {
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
