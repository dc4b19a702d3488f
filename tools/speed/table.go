package main

import (
	"fmt"
	"math"
	"strings"
)

// A column shows one figure of each result; zero is a figure that was not measured.
type column struct {
	title  string
	format string
	value  func(r result) float64
	mean   bool
}

func millisecondsColumn(title string, seconds func(result) float64) column {
	return column{title, "%.1f ms", func(r result) float64 { return 1000 * seconds(r) }, false}
}

func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

// tables returns Markdown: the comparison with the peers, its notes, and the tables for further
// thread counts and scales if any were asked for.
func (s *settings) tables(results []result) string {
	text := table(results, []column{
		millisecondsColumn("Every check", func(r result) float64 { return r.oclsim.all.seconds }),
		{"Oclgrind", "%.2f s", func(r result) float64 { return r.oclgrind.all.seconds }, false},
		{"Speed-up", "%.0fx", func(r result) float64 { return ratio(r.oclgrind.all.seconds, r.oclsim.all.seconds) }, true},
		millisecondsColumn("Memory checks", func(r result) float64 { return r.oclsim.memory.seconds }),
		{"Oclgrind", "%.2f s", func(r result) float64 { return r.oclgrind.memory.seconds }, false},
		{"Speed-up", "%.0fx", func(r result) float64 { return ratio(r.oclgrind.memory.seconds, r.oclsim.memory.seconds) }, true},
		{"Peak", "%.0f MiB", func(r result) float64 { return r.oclsim.all.peakMiB }, false},
		{"Oclgrind's peak", "%.0f MiB", func(r result) float64 { return r.oclgrind.all.peakMiB }, false},
		{"PoCL's kernel", "%.2f ms", func(r result) float64 { return 1000 * r.native }, false},
		{"Every check / PoCL", "%.1fx", func(r result) float64 { return ratio(r.oclsim.all.seconds, r.native) }, true},
	})
	notes := ""
	var scalable []result
	for _, r := range results {
		for _, note := range r.notes {
			notes += fmt.Sprintf("- `%s`: %s\n", r.name, note)
		}
		if len(r.scaled) > 0 {
			scalable = append(scalable, r)
		}
	}
	if notes != "" {
		text += notes + "\n"
	}
	if len(s.threads) > 1 {
		text += table(results, s.threadColumns())
	}
	if scalable != nil {
		text += table(scalable, s.scaleColumns())
	}
	return text
}

func (s *settings) threadColumns() []column {
	columns := []column{millisecondsColumn(fmt.Sprint("Threads: ", s.threads[0]), func(r result) float64 { return r.oclsim.all.seconds })}
	for i, n := range s.threads[1:] {
		columns = append(columns,
			millisecondsColumn(fmt.Sprint("Threads: ", n), func(r result) float64 { return r.threaded[i].seconds }),
			column{"Speed-up", "%.2fx", func(r result) float64 { return ratio(r.oclsim.all.seconds, r.threaded[i].seconds) }, true})
	}
	return columns
}

func (s *settings) scaleColumns() []column {
	columns := []column{millisecondsColumn("Size x1", func(r result) float64 { return r.oclsim.all.seconds })}
	for i, n := range s.scales {
		perItem := func(r result) float64 { return ratio(r.scaled[i].seconds/float64(n), r.oclsim.all.seconds) }
		columns = append(columns,
			millisecondsColumn(fmt.Sprint("Size x", n), func(r result) float64 { return r.scaled[i].seconds }),
			column{"Time for each work-item", "%.2fx", perItem, true},
			column{"Peak", "%.0f MiB", func(r result) float64 { return r.scaled[i].peakMiB }, false})
	}
	return columns
}

// table has a row for each result, and a last row of geometric means over the measured figures.
func table(results []result, columns []column) string {
	rows := []string{"| Workload |", "|---|"}
	for _, r := range results {
		rows = append(rows, "| `"+r.name+"` |")
	}
	rows = append(rows, "| **Geometric mean** |")
	for _, c := range columns {
		rows[0] += " " + c.title + " |"
		rows[1] += "--:|"
		var logs, count float64
		for i, r := range results {
			cell := "-"
			if v := c.value(r); v > 0 {
				cell = fmt.Sprintf(c.format, v)
				logs += math.Log(v)
				count++
			}
			rows[2+i] += " " + cell + " |"
		}
		if c.mean && count > 0 {
			rows[len(rows)-1] += fmt.Sprintf(" **"+c.format+"**", math.Exp(logs/count))
		}
		rows[len(rows)-1] += " |"
	}
	return strings.Join(rows, "\n") + "\n\n"
}
