package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

const (
	// shownInCell is how many scalars of a value a table shows.
	shownInCell = 16
	// widestGridCell is the width past which a table of one value has a row for each work-item.
	widestGridCell = 13
)

func (r *REPL) table(arguments string) error {
	style, text, err := parseStyle(arguments)
	if err != nil {
		return err
	}
	selected := r.selected()
	columns, err := selected.EvaluateAll(text)
	if err != nil {
		return err
	}
	style.Most = shownInCell
	header := []string{"  " + r.noun(memory.ScopeItem)}
	for _, column := range columns {
		header = append(header, column.Name)
	}
	var rows [][]string
	widest, failures := 0, 0
	items := r.run.Group(r.run.Focus())
	for _, item := range items {
		cells, ok := r.cells(selected, item, text, style)
		if !ok {
			failures++
		}
		widest = max(widest, len(cells[0]))
		rows = append(rows, append([]string{r.label(item)}, cells...))
	}
	if failures == len(items) && len(columns) == 1 {
		return columns[0].Err()
	}
	r.say("%s %v:", capital(r.noun(memory.ScopeGroup)), r.run.Focus().Group)
	size := r.run.Launch().Range.GroupSize(r.run.Focus().Group)
	planar := size[0] > 1 && size[1] > 1 && size[2] == 1
	if planar && len(columns) == 1 && widest <= widestGridCell {
		r.showRows(grid(rows, int(size[0])))
	} else {
		r.showRows(slices.Insert(rows, 0, header))
	}
	return nil
}

// cells evaluates expressions, which have parsed once, for a work-item in the same call as a frame.
// It reports whether the first has a value.
func (r *REPL) cells(like *debugger.Frame, item workitem.Item, text string, style debugger.Style) (cells []string, ok bool) {
	f := like.Peer(item)
	if f == nil {
		return []string{"<" + r.absence(item) + ">"}, false
	}
	values, _ := f.EvaluateAll(text)
	for _, v := range values {
		cells = append(cells, v.Format(style))
	}
	return cells, values[0].Err() == nil
}

// label names a work-item within its group, in the launch's dimensions, with a star if it is the chosen one.
func (r *REPL) label(item workitem.Item) string {
	text := strings.ReplaceAll(r.run.Launch().Range.Trimmed().Format(item.Local), "x", ",")
	return focusMark(item == r.run.Focus()) + text
}

// absence says why a work-item is not in the selected call.
func (r *REPL) absence(item workitem.Item) string {
	if f := r.run.Frames(item)[0]; f.Live() {
		return "in " + f.Place.Function
	}
	return r.run.Status(item).String()
}

// grid lays a column out by local x and y.
func grid(column [][]string, width int) [][]string {
	rows := [][]string{{"  y\\x"}}
	for i, cell := range column {
		if i < width {
			rows[0] = append(rows[0], strconv.Itoa(i))
		}
		if i%width == 0 {
			rows = append(rows, []string{"  " + strconv.Itoa(i/width)})
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], cell[1])
	}
	return rows
}

// showRows aligns cells in columns.
func (r *REPL) showRows(rows [][]string) {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(w, strings.Join(row, "\t")) // a Builder cannot fail
	}
	_ = w.Flush()
	for line := range strings.Lines(text.String()) {
		r.say("%s", strings.TrimRight(line, " \n"))
	}
}
