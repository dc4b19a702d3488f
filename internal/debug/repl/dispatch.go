package repl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/base/spell"
	"github.com/oclsim/oclsim/internal/base/usertext"
)

// A command is one row of the table that drives dispatch, help, completion and the manual's reference.
type command struct {
	name, usage string
	aliases     string // parted by spaces
	cudaName    string // the alias that help lists it by for CUDA, if any
	summary     string
	details     string
	run         func(r *REPL, arguments string) error
	complete    func(r *REPL, word string) []string
	repeats     bool // on an empty line, without its arguments
}

type section struct {
	title    string
	commands []command
}

// errUsage makes the REPL show how the command is written.
var errUsage = errors.New("wrong arguments")

func allCommands() (all []command) {
	for _, s := range allSections() {
		all = append(all, s.commands...)
	}
	return all
}

func commandNames(*REPL, string) (names []string) {
	for _, c := range allCommands() {
		names = append(names, c.name)
	}
	return names
}

// findCommand finds a command by its name, an alias, or the start of its name.
func findCommand(name string) (command, error) {
	all := allCommands()
	if i := slices.IndexFunc(all, func(c command) bool { return slices.Contains(strings.Fields(c.aliases), name) }); i >= 0 {
		return all[i], nil
	}
	i, err := choose("command", name, commandNames(nil, ""))
	if err != nil {
		return command{}, err
	}
	return all[i], nil
}

// choose returns the index of the name that a word is or, failing that, of the only one that it starts.
func choose(kind, word string, names []string) (int, error) {
	if i := slices.Index(names, word); i >= 0 {
		return i, nil
	}
	var started []string
	for _, name := range names {
		if word != "" && strings.HasPrefix(name, word) {
			started = append(started, name)
		}
	}
	switch len(started) {
	case 1:
		return slices.Index(names, started[0]), nil
	case 0:
		return 0, fmt.Errorf("no %s is named %s%s", kind, usertext.Quote(word), cmp.Or(spell.Hint(word, names), "; see help"))
	default:
		return 0, fmt.Errorf("%s may be %s", usertext.Quote(word), strings.Join(started, ", "))
	}
}

func (c command) synopsis() string { return strings.TrimSpace(c.name + " " + c.usage) }

func (c command) description() string { return strings.TrimSpace(c.summary + ". " + c.details) }

func (r *REPL) help(name string) error {
	dialect := r.run.Launch().Kernel.Program.Target.Dialect
	if name != "" {
		c, err := findCommand(name)
		if err != nil {
			return err
		}
		r.say("%s\n%s", dialect.Words(c.synopsis()), dialect.Words(c.description()))
		if c.aliases != "" {
			r.say("Also: %s", strings.Join(strings.Fields(c.aliases), ", "))
		}
		return nil
	}
	for _, s := range allSections() {
		r.say("%s:", dialect.Words(s.title))
		for _, c := range s.commands {
			name := c.name
			if alias, _, _ := strings.Cut(c.aliases, " "); alias != "" {
				name += ", " + alias
			}
			if dialect.LikeCUDA() && c.cudaName != "" {
				name = c.cudaName
			}
			r.say("  %-22s%s", name, dialect.Words(c.summary))
		}
	}
	r.say("Write help COMMAND for more. In a terminal, an empty line repeats a step.")
	return nil
}

func (r *REPL) execute(line string) error {
	line = strings.TrimSpace(line)
	if line == "" && r.input.interactive() {
		line = r.previous
	}
	if line == "" || line[0] == '#' {
		return nil
	}
	name, arguments := splitCommand(line)
	r.previous = ""
	c, err := findCommand(name)
	if err != nil {
		return err
	}
	if c.repeats {
		r.previous = c.name
	}
	if c.usage == "" && arguments != "" {
		return fmt.Errorf("%s takes no arguments", c.name)
	}
	if err = c.run(r, arguments); errors.Is(err, errUsage) {
		return fmt.Errorf("write %s %s", c.name, c.usage)
	}
	return err
}

// splitCommand parts a command's name from what follows, which may need no space: print/x.
func splitCommand(line string) (name, arguments string) {
	end := strings.IndexAny(line, " \t/")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}
