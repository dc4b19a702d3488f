package doctest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var (
	fence   = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	heading = regexp.MustCompile(`(?m)^#+ (.*)`)
	// link matches spans of code too, so that what is in them is not taken for a link.
	link = regexp.MustCompile("`[^`\n]*`|" + `\]\(([^):]+)\)`)
	// notInAnchor is what GitHub drops from a heading.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	// goRun leaves the name of a program, which the test has built.
	goRun = regexp.MustCompile(`^go run \./(cmd|examples)/`)
)

// A page is a Markdown file.
type page struct{ path, text string }

func readPage(t *testing.T, path string) page {
	text, err := os.ReadFile(path)
	check(t, err)
	return page{path, strings.ReplaceAll(string(text), "\r\n", "\n")}
}

func pages(t *testing.T) (all []page) {
	paths, err := filepath.Glob("../../../docs/*.md")
	check(t, err)
	for _, path := range append(paths, "../../../README.md") {
		all = append(all, readPage(t, path))
	}
	return all
}

func (p page) name() string { return strings.TrimSuffix(filepath.Base(p.path), ".md") }

// captures returns what a pattern's group matches outside the page's fenced blocks.
func (p page) captures(pattern *regexp.Regexp) (all []string) {
	for _, match := range pattern.FindAllStringSubmatch(fence.ReplaceAllString(p.text, ""), -1) {
		all = append(all, match[1])
	}
	return all
}

// links returns the targets that are in the repository.
func (p page) links() []string {
	return slices.DeleteFunc(p.captures(link), func(target string) bool { return target == "" })
}

func (p page) hasHeading(anchor string) bool {
	return slices.ContainsFunc(p.captures(heading), func(title string) bool {
		return anchor == strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
	})
}

// files returns the blocks that have a title.
func (p page) files() (all []txtar.File) {
	for _, block := range fence.FindAllStringSubmatch(p.text, -1) {
		if _, name, titled := strings.Cut(block[1], " title="); titled {
			all = append(all, txtar.File{Name: name, Data: []byte(block[2])})
		}
	}
	return all
}

// A command is one that a page shows, with what is typed to it and what it prints, if those are shown.
type command struct{ place, folder, text, input, shown string }

const debuggerPrompt = "(oclsim) "

// runsOclsim is false for commands that build, test or install it, and for the one that would wait
// for the terminal of whoever runs the tests.
func (c command) runsOclsim() bool {
	return strings.HasPrefix(c.text, "oclsim ") && !strings.HasPrefix(c.text, "oclsim exec -i ") || goRun.MatchString(c.text)
}

// commands returns those that the test runs.
func (p page) commands() (all []command) {
	for _, at := range fence.FindAllStringSubmatchIndex(p.text, -1) {
		language := p.text[at[2]:at[3]]
		body := strings.ReplaceAll(p.text[at[4]:at[5]], "\\\n", "")
		place := fmt.Sprintf("%s:%d", p.path, strings.Count(p.text[:at[0]], "\n")+1)
		var sessions []string
		switch language {
		case "sh":
			sessions = strings.Split(body, "\n")
		case "console":
			sessions = strings.Split("\n"+body, "\n$ ")[1:]
		}
		folder := "."
		for _, session := range sessions {
			c := parseSession(session)
			c.place, c.folder = place, folder
			if to, moves := strings.CutPrefix(c.text, "cd "); moves {
				folder = filepath.Join(folder, to)
			} else if c.runsOclsim() {
				all = append(all, c)
			}
		}
	}
	return all
}

func parseSession(session string) command {
	text, shown, _ := strings.Cut(session, "\n")
	if shown == "" {
		text, _, _ = strings.Cut(text, " | ") // a pipe would hide oclsim's exit status
	}
	c := command{text: text, shown: shown}
	for line := range strings.Lines(shown) {
		if typed, ok := strings.CutPrefix(line, debuggerPrompt); ok {
			c.input += typed
		}
	}
	if c.input != "" { // the report follows the end of the input
		c.text += " --echo"
		c.shown = shown + "..."
	}
	return c
}

// script is the text of all the page's commands.
func (p page) script() string {
	var all strings.Builder
	for _, c := range p.commands() {
		all.WriteString(c.text + "\n")
	}
	return all.String()
}
