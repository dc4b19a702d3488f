package main

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A row has the figures of one workload. All the rows of a table have the same columns.
type row struct {
	name  string
	cells []cell
	notes []string
}

// A cell is a figure with its column's title. Zero is a figure that was not measured.
type cell struct {
	title, format string
	value         float64
	isRatio       bool
}

func milliseconds(title string, seconds float64) cell {
	return cell{title: title, format: "%.1f ms", value: 1000 * seconds}
}

func mebibytes(title string, value float64) cell {
	return cell{title: title, format: "%.0f MiB", value: value}
}

func ratio(title, format string, a, b float64) cell {
	c := cell{title: title, format: format, isRatio: true}
	if b > 0 {
		c.value = a / b
	}
	return c
}

func (c cell) String() string {
	if c.value == 0 {
		return "-"
	}
	return fmt.Sprintf(c.format, c.value)
}

func (r *row) note(what string, err error) {
	firstLine, _, _ := strings.Cut(err.Error(), "\n")
	r.notes = append(r.notes, what+": "+firstLine)
}

// table returns Markdown: the rows, the mean and range of each column of ratios, and the notes.
func table(rows []row) string {
	if len(rows) == 0 {
		return ""
	}
	titles := "| Workload |"
	rule := "|---|"
	means := "| **Geometric mean** |"
	ranges := "| Range |"
	for i, c := range rows[0].cells {
		titles += " " + c.title + " |"
		rule += "--:|"
		if values := measured(rows, i); c.isRatio && values != nil {
			means += fmt.Sprintf(" **"+c.format+"**", geometricMean(values))
			ranges += fmt.Sprintf(" "+c.format+" to "+c.format, slices.Min(values), slices.Max(values))
		}
		means += " |"
		ranges += " |"
	}
	lines := []string{titles, rule}
	var notes []string
	for _, r := range rows {
		line := "| `" + r.name + "` |"
		for _, c := range r.cells {
			line += " " + c.String() + " |"
		}
		lines = append(lines, line)
		for _, note := range r.notes {
			notes = append(notes, "- `"+r.name+"`: "+note)
		}
	}
	lines = append(lines, means, ranges)
	if notes != nil {
		lines = slices.Concat(lines, []string{""}, notes)
	}
	return strings.Join(lines, "\n") + "\n\n"
}

func measured(rows []row, column int) (values []float64) {
	for _, r := range rows {
		if value := r.cells[column].value; value > 0 {
			values = append(values, value)
		}
	}
	return values
}

func geometricMean(values []float64) float64 {
	var logs float64
	for _, value := range values {
		logs += math.Log(value)
	}
	return math.Exp(logs / float64(len(values)))
}
