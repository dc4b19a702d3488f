package repl

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/launch"
	"github.com/oclsim/oclsim/internal/report"
)

var update = flag.Bool("update", false, "rewrite the manual's reference from the table of commands")

func reference() string {
	var text strings.Builder
	cell := strings.NewReplacer("|", `\|`, "*", `\*`, "_", `\_`)
	for _, s := range allSections() {
		fmt.Fprintf(&text, "\n### %s\n\n| Command | Also | Does |\n|---|---|---|\n", s.title)
		for _, c := range s.commands {
			aliases := ""
			if c.aliases != "" {
				aliases = "`" + strings.Join(strings.Fields(c.aliases), "`, `") + "`"
			}
			fmt.Fprintf(&text, "| `%s` | %s | %s |\n", strings.ReplaceAll(c.synopsis(), "|", `\|`), aliases, cell.Replace(c.description()))
		}
	}
	return text.String() + "\n"
}

func TestManualListsTheCommands(t *testing.T) {
	const path, start, end = "../../../docs/debugger.md", "<!-- commands -->\n", "<!-- end of commands -->"
	manual, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(manual), start)
	listed, after, _ := strings.Cut(rest, end)
	if *update {
		err = os.WriteFile(path, []byte(before+start+reference()+end+after), 0o666)
	} else if diff := cmp.Diff(listed, reference()); diff != "" {
		t.Errorf("the manual is out of date; run go test ./internal/debug/repl -update\n%s", diff)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoNameIsTakenTwice(t *testing.T) {
	for _, c := range allCommands() {
		for _, name := range strings.Fields(c.name + " " + c.aliases) {
			if found, err := findCommand(name); err != nil || found.name != c.name {
				t.Errorf("%s finds %s, not %s: %v", name, found.name, c.name, err)
			}
		}
	}
}

// script is an input that calls a function at each prompt.
type script []func() string

func (*script) interactive() bool { return true }

func (s *script) read() (line string, _ error) {
	line, *s = (*s)[0](), (*s)[1:]
	return line, nil
}

func debugTour(t *testing.T, r *REPL) {
	t.Chdir("../../../cli/testdata/debug")
	run, err := launch.Read("twice.yaml")
	if err != nil {
		t.Fatal(err)
	}
	job, err := launch.Prepare(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	defer job.Release()
	if _, err := job.Execute(t.Context(), device.Options{Debugger: r}, &report.Collector{}); !errors.Is(err, device.ErrQuit) {
		t.Fatal(err)
	}
}

func TestCompletion(t *testing.T) {
	r := New(Options{Output: new(strings.Builder)})
	r.input = &script{func() string {
		for line, want := range map[string]string{
			"rev":              "reverse-continue reverse-finish reverse-next reverse-step reverse-stepi",
			"  ba":             "  backtrace",
			"p lid + hi":       "p lid + history",
			"print out[2].":    "print out[2].a print out[2].b",
			"print %n":         "print %n print %n.addr",
			"b sc":             "b scale",
			"break 3 if gi":    "break 3 if gid",
			"list tour.":       "list tour.cl:",
			"info re":          "info registers",
			"help wa":          "help watch",
			"next ":            "",
			"print nothing.":   "",
			"print out[1 +].a": "",
		} {
			head, words, _ := r.complete(line, len(line))
			for i := range words {
				words[i] = head + words[i]
			}
			if got := strings.Join(words, " "); got != want {
				t.Errorf("%q completes to %q, want %q", line, got, want)
			}
		}
		return "quit"
	}}
	debugTour(t, r)
}

func TestAnEmptyLineRepeatsAStep(t *testing.T) {
	r := New(Options{Output: new(strings.Builder)})
	var lines []int
	typed := func(line string) func() string {
		return func() string {
			lines = append(lines, r.selected().Place.Line)
			return line
		}
	}
	r.input = &script{typed("next"), typed(""), typed("print lid"), typed(""), typed("quit")}
	debugTour(t, r)
	if fmt.Sprint(lines) != "[12 13 16 16 16]" {
		t.Errorf("the prompts were at lines %v", lines)
	}
}

func TestSavedScriptsAreRead(t *testing.T) {
	var output strings.Builder
	debugTour(t, New(Options{Input: strings.NewReader("\uFEFFbreak\t24\tif\tgid == 3\r\n\r\n# a comment\r\n  continue \r\nprint gid"), Output: &output}))
	if !strings.HasSuffix(output.String(), "gid = 3\n") || strings.Contains(output.String(), "error") {
		t.Error(output.String())
	}
}
