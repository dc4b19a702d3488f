package repl

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/oclsim/oclsim/internal/debug/debugger"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/workitem"
)

// The commands that show values.

const (
	// maxRepeated is how many scalars are shown of an array that was asked for with @.
	maxRepeated = 1 << 16
	// shownInCell is how many scalars of a value a table shows.
	shownInCell = 16
	// widestGridCell is the width past which a table of one value has a row for each work-item.
	widestGridCell = 13

	defaultBytes = 64
	maxBytes     = 1 << 20
	bytesPerRow  = 16
)

// parseStyle reads the /FORMAT that expressions may start with.
func parseStyle(arguments string) (debugger.Style, string, error) {
	var style debugger.Style
	if rest, given := strings.CutPrefix(arguments, "/"); given {
		letter, expressions := splitCommand(rest)
		if len(letter) != 1 || !strings.Contains("xduotc", letter) {
			return style, "", errors.New("the formats are /x, /d, /u, /o, /t and /c")
		}
		style.Base, arguments = letter[0], expressions
	}
	if arguments == "" {
		return style, "", errUsage
	}
	return style, arguments, nil
}

func (r *REPL) print(arguments string) error {
	style, text, err := parseStyle(arguments)
	if err != nil {
		return err
	}
	if strings.Contains(text[1:], "@") {
		style.Most = maxRepeated
	}
	values, err := r.selected().EvaluateAll(text)
	for _, v := range values {
		if problem := v.Problem(); problem != nil {
			r.say("error: %s: %v", v.Name, problem)
		} else {
			r.say("%s = %s", v.Name, v.Format(style))
		}
	}
	return err
}

func (r *REPL) whatis(expression string) error {
	if expression == "" {
		return errUsage
	}
	v := r.selected().Evaluate(expression)
	if v.Err() != nil && v.Type.Size == 0 {
		return v.Err()
	}
	r.say("%v", v.Type)
	for _, field := range v.Type.Fields {
		r.say("  %s", field.Type.Declare(field.Name))
	}
	return nil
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

// label names a work-item within its group, in the launch's dimensions, with a star if it is the chosen one.
func (r *REPL) label(item workitem.Item) string {
	text := strings.ReplaceAll(r.run.Launch().Range.Trimmed().Format(item.Local), "x", ",")
	if item == r.run.Focus() {
		return "* " + text
	}
	return "  " + text
}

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
	rows, widest, failures := [][]string{{"  " + r.noun(memory.ScopeItem)}}, 0, 0
	for _, column := range columns {
		rows[0] = append(rows[0], column.Name)
	}
	items := r.run.Group(r.run.Focus())
	for _, item := range items {
		row := []string{r.label(item)}
		if f := selected.Peer(item); f == nil {
			row = append(row, "<"+r.absence(item)+">")
			failures++
		} else {
			values, _ := f.EvaluateAll(text) // it has parsed once
			for _, v := range values {
				row = append(row, v.Format(style))
			}
			if values[0].Err() != nil {
				failures++
			}
		}
		rows, widest = append(rows, row), max(widest, len(row[1]))
	}
	if failures == len(items) && len(columns) == 1 {
		return columns[0].Err()
	}
	r.say("%s %v:", capital(r.noun(memory.ScopeGroup)), r.run.Focus().Group)
	if last := items[len(items)-1].Local; len(columns) == 1 && last[0] > 0 && last[1] > 0 && last[2] == 0 && widest <= widestGridCell {
		rows = grid(rows[1:], int(last[0])+1)
	}
	r.showRows(rows)
	return nil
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

func showMemory(space memory.Space) func(*REPL, string) error {
	return func(r *REPL, arguments string) error {
		f := r.selected()
		if arguments == "" {
			return r.showObjects(space)
		}
		address, size := arguments, int64(0)
		if words := strings.Fields(arguments); len(words) > 1 && f.Evaluate(arguments).Err() != nil {
			n, err := f.Evaluate(words[len(words)-1]).Count()
			if err != nil {
				return err
			} else if n < 1 || n > maxBytes {
				return fmt.Errorf("from 1 to %d bytes can be shown", maxBytes)
			}
			address, size = strings.Join(words[:len(words)-1], " "), n
		}
		pointer := f.Evaluate(address)
		if _, err := strconv.ParseUint(address, 16, 64); err == nil && (pointer.Err() != nil || address[0] <= '9') {
			pointer = f.Evaluate("0x" + address) // as Oclgrind takes it
		}
		v, err := f.MemoryAt(space, pointer, size, defaultBytes)
		if err != nil {
			return err
		}
		return r.showBytes(v.Value, maxBytes)
	}
}

func (r *REPL) showObjects(space memory.Space) error {
	objects := r.selected().Memory(space)
	if len(objects) == 0 {
		r.say("There is nothing in %s memory.", r.run.Launch().SpaceName(space))
	}
	for _, v := range objects {
		r.say("%s, %d bytes:", v.Name, v.Type.Size)
		if err := r.showBytes(v.Value, 4*defaultBytes); err != nil {
			r.say("  <%v>", err)
		}
	}
	return nil
}

func (r *REPL) showBytes(v *debugger.Value, most int64) error {
	data, undefined, address, err := v.Bytes(most)
	if err != nil {
		return err
	}
	for start := 0; start < len(data); start += bytesPerRow {
		row := fmt.Sprintf("  %#x:", address+uint64(start))
		if address == 0 {
			row = "  in a register:"
		}
		for i := start; i < min(start+bytesPerRow, len(data)); i++ {
			if undefined[i] != 0 {
				row += " ??"
			} else {
				row += fmt.Sprintf(" %02x", data[i])
			}
		}
		r.say("%s", row)
	}
	if v.Type.Size > most {
		r.say("  ...")
	}
	return nil
}
