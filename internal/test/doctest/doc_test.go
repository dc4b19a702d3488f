// Package doctest keeps the README and the manual true: it runs the commands that they show, and
// follows their links.
//
// A page's commands run in order, in a folder that has the project's examples/ and testdata/,
// each block whose fence says title=NAME, and the reader's own files from PAGE.txtar, whose comment
// is a script that runs first. In an sh block a command may have findings, but must be able to run.
// In a console block it must also print what follows it, where "..." stands for any text.
package doctest

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/oclsim/oclsim/cli"
	"github.com/oclsim/oclsim/internal/test/clangtest"
	"github.com/oclsim/oclsim/internal/test/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"oclsim": func() { cli.Main() }})
}

func TestCommands(t *testing.T) {
	testenv.Tool(t, "sh")
	bin := t.TempDir()
	testenv.Build(t, bin, "examples/plugin")
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	repository, err := filepath.Abs("../../..")
	check(t, err)
	t.Setenv("REPOSITORY", repository)
	for _, p := range pages(t) {
		if len(p.commands()) == 0 {
			continue
		}
		t.Run(p.name(), func(t *testing.T) {
			folder := t.TempDir()
			if strings.Contains(p.script(), "oclsim exec") {
				clangtest.Need(t)
				t.Setenv("OCLSIM_DRIVER", testenv.Driver(t, folder))
				testenv.Run(t, "cc", "-o", filepath.Join(folder, "app"), "testdata/app.c", "-lOpenCL")
			}
			p.furnish(t, folder)
			for _, c := range p.commands() {
				c.run(t, folder)
			}
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// furnish puts the files that a page's commands name in a folder.
func (p page) furnish(t *testing.T, folder string) {
	check(t, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../../examples")))
	if strings.Contains(p.script(), "testdata/") {
		check(t, os.CopyFS(filepath.Join(folder, "testdata"), os.DirFS("../../../testdata")))
	}
	archive, err := txtar.ParseFile(filepath.Join("testdata", p.name()+".txtar"))
	if errors.Is(err, fs.ErrNotExist) {
		archive, err = new(txtar.Archive), nil
	}
	check(t, err)
	archive.Files = append(archive.Files, p.files()...)
	check(t, txtar.Write(archive, folder))
	if len(archive.Comment) > 0 {
		command{place: p.name() + ".txtar", text: "trap '[ $? = 0 ] || exit 2' EXIT; set -e\n" + string(archive.Comment)}.run(t, folder)
	}
}

func (c command) run(t *testing.T, folder string) {
	shell := exec.CommandContext(t.Context(), "sh", "-c", goRun.ReplaceAllString(c.text, ""))
	shell.Dir = filepath.Join(folder, c.folder)
	shell.Stdin = strings.NewReader(c.input)
	out, err := shell.CombinedOutput()
	printed := string(out)
	if status := shell.ProcessState.ExitCode(); status != 0 && status != 1 {
		if strings.Contains(printed, "clang") {
			clangtest.Need(t)
		}
		t.Fatalf("%s: %s: %v\n%s", c.place, c.text, err, printed)
	}
	if c.shown != "" && !matches(c.shown, printed) {
		t.Errorf("%s: %s printed:\n%s\nThe page shows:\n%s", c.place, c.text, printed, c.shown)
	}
}

// matches compares word by word, since editors change the spaces in a page.
func matches(shown, printed string) bool {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	parts := strings.Split(shown, "...")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(words(part))
	}
	return regexp.MustCompile("^" + strings.Join(parts, ".*") + "$").MatchString(words(printed))
}

func TestLinks(t *testing.T) {
	for _, p := range pages(t) {
		for _, link := range p.links() {
			file, anchor, _ := strings.Cut(link, "#")
			target := p.path
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", p.path, link, err)
			} else if anchor != "" && !readPage(t, target).hasHeading(anchor) {
				t.Errorf("%s links to %s, but there is no such heading", p.path, link)
			}
		}
	}
}
