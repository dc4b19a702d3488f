package profile

import (
	"bufio"
	_ "embed"
	"fmt"
	"html"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/report"
	"github.com/oclsim/oclsim/plugins"
)

//go:embed page.css
var pageStyle string

// A page is HTML with no script. It is written by print, since html/template would add to the
// start-up time of every run.
type page struct {
	out      *bufio.Writer
	data     *Data
	total    Counts
	names    []string
	lines    map[Frame]*Line // with no function
	findings map[Frame][]string
	most     [numColumns]int64
}

// print is Fprintf that escapes every string among its arguments.
func (p *page) print(format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = html.EscapeString(strings.TrimSuffix(usertext.EscapeLines(text), "\n"))
		}
	}
	_, _ = fmt.Fprintf(p.out, format, args...) // Flush reports it
}

// WriteHTML writes one page that needs no other file: the findings, the costliest lines, and the
// source with each line's counts and access patterns.
func (d *Data) WriteHTML(w io.Writer, findings []plugins.Finding) error {
	p := &page{
		out:      bufio.NewWriter(w),
		data:     d,
		total:    d.Total(),
		names:    d.fileNames(),
		lines:    map[Frame]*Line{},
		findings: map[Frame][]string{},
	}
	lines := d.Lines()
	for i, line := range lines {
		p.lines[Frame{File: line.File, Line: line.Line}] = &lines[i]
		for j, c := range columns(&line.Counts) {
			p.most[j] = max(p.most[j], c.value)
		}
	}
	p.print(`<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>oclsim profile</title><style>%s</style></head><body>
<h1>Profile of %s</h1>
`, []byte(pageStyle), usertext.Count(d.Launches, "launch"))
	p.facts(&p.total)
	p.listFindings(findings)
	p.listWorst(worst(lines, &p.total))
	for file := range d.Files {
		p.listing(file)
	}
	p.print(`<p class="note">Counts are exact for a model with the launch's own warp size, `+
		`%d-byte sectors, %d banks of %d bytes and no caches.
Cost is a warp's instructions, plus %d for a sector, %d for a bank conflict and %d for an atomic conflict.</p>
</body></html>
`, sectorSize, banks, wordSize, sectorCost, bankConflictCost, atomicConflictCost)
	return p.out.Flush()
}

func (p *page) facts(c *Counts) {
	p.print("<table>")
	for _, f := range facts(c, p.data.Dialect) {
		p.print("<tr><td>%s</td><td>%s</td></tr>", f.name, f.text)
	}
	p.print("</table>\n")
}

func (p *page) listFindings(findings []plugins.Finding) {
	if len(findings) == 0 {
		p.print("<h2>No findings</h2>\n")
		return
	}
	p.print("<h2>%s</h2>\n", usertext.Count(len(findings), "finding"))
	sources := make([][]string, len(p.data.Files))
	for i, file := range p.data.Files {
		sources[i] = file.lines()
	}
	for _, f := range findings {
		p.markLines(f, sources)
		for _, other := range f.Also {
			p.markLines(other, sources)
		}
		p.print("<pre>%s</pre>\n", report.Text{}.Finding(f))
	}
}

// markLines links to the lines of a finding's accesses, and notes them for the listing.
func (p *page) markLines(f plugins.Finding, sources [][]string) {
	for _, at := range f.Locations {
		if at.Role != plugins.Primary && at.Role != plugins.Other {
			continue
		}
		for i, file := range p.data.Files {
			if file.Name == at.File && hasLineOf(sources[i], at) {
				frame := Frame{File: i, Line: at.Line}
				p.findings[frame] = slices.Compact(append(p.findings[frame], f.Message))
				p.print(`<a href="#f%d-%d">%s</a> `, i, at.Line, frame.position(p.names))
			}
		}
	}
}

// hasLineOf tells apart files of one name by the text of a location's line.
func hasLineOf(source []string, at plugins.Location) bool {
	if at.Line < 1 || at.Line > len(source) {
		return false
	}
	return source[at.Line-1] == strings.ToValidUTF8(at.Source, "\uFFFD")
}

func (p *page) listWorst(lines []Line) {
	p.print(`<h2>Costliest lines</h2><table class="worst">`)
	for _, line := range lines {
		cost := line.Counts.Cost()
		p.print(`<tr><td><span class="bar" style="--share:%s">%[1]s</span></td><td><a href="#f%d-%d">%s</a></td><td>%s</td></tr>`+"\n",
			percent(cost, p.total.Cost()), line.File, line.Line, line.position(p.names), line.Hint())
	}
	p.print("</table>\n")
}

type column struct {
	name   string
	value  int64
	wasted bool
}

const (
	costColumn = iota
	instructionsColumn
	idleColumn
	sectorsColumn
	bankConflictsColumn
	atomicConflictsColumn
	numColumns
)

func columns(c *Counts) [numColumns]column {
	return [...]column{
		costColumn:            {"cost", c.Cost(), false},
		instructionsColumn:    {"instructions", c[Instructions], false},
		idleColumn:            {"idle lanes", c[IdleLanes], true},
		sectorsColumn:         {"sectors", c[Sectors], 2*c[ExcessSectors] >= c[Sectors]},
		bankConflictsColumn:   {"bank conflicts", c[BankConflicts], true},
		atomicConflictsColumn: {"atomic conflicts", c[AtomicConflicts], true},
	}
}

func (p *page) listing(file int) {
	source := p.data.Files[file].lines()
	for frame := range p.lines {
		if frame.File == file && len(source) < min(frame.Line, maxBlankLines) { // the text was not found
			source = append(source, make([]string, min(frame.Line, maxBlankLines)-len(source))...)
		}
	}
	if len(source) == 0 {
		return
	}
	p.print(`<h2>%s</h2><p class="note">Choose a line to see all its counts and its access patterns.</p>`, p.names[file])
	p.print(`<section><div class="row head">`)
	for _, c := range columns(new(Counts)) {
		p.print("<span>%s</span>", c.name)
	}
	p.print("<span>line</span></div>\n")
	for i, text := range source {
		p.row(Frame{File: file, Line: i + 1}, text)
	}
	p.print("</section>\n")
}

// maxBlankLines bounds the listing of a file whose text is missing.
const maxBlankLines = 100_000

func (p *page) row(at Frame, text string) {
	line := p.lines[at]
	class := "row"
	if p.findings[at] != nil {
		class += " finding"
	}
	if line == nil || line.Counts == (Counts{}) {
		if line != nil {
			class += " unrun"
		}
		p.print(`<div class="%s" id="f%d-%d"><span class="number" style="grid-column:%d">%[3]d</span><code>%[5]s</code></div>`+"\n",
			class, at.File, at.Line, numColumns+1, text)
		return
	}
	p.print(`<details><summary class="%s" id="f%d-%d">`, class, at.File, at.Line)
	for i, c := range columns(&line.Counts) {
		p.cell(i, c, &line.Counts)
	}
	p.print(`<span class="number">%d</span><code>%s</code></summary><div class="detail">`, at.Line, text)
	for _, message := range p.findings[at] {
		p.print(`<p class="error">%s</p>`, message)
	}
	p.print("<p><b>Hint:</b> %s</p>", line.Hint())
	p.facts(&line.Counts)
	for i := range line.Patterns {
		p.draw(&line.Patterns[i])
	}
	p.print("</div></details>\n")
}

func (p *page) cell(i int, c column, counts *Counts) {
	class := "bar"
	text := grouped(c.value)
	share := percent(c.value, p.most[i])
	switch {
	case c.value == 0:
		p.print("<span></span>")
		return
	case i == costColumn:
		text = percent(c.value, p.total.Cost())
	case i == idleColumn:
		text = idleShare(counts)
		share = text
	case c.value >= 1e9:
		text = strconv.FormatFloat(float64(c.value), 'e', 2, 64)
	}
	if c.wasted {
		class += " waste"
	}
	p.print(`<span class="%s" style="--share:%s">%s</span>`, class, share, text)
}
