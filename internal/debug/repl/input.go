package repl

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/internal/report"
)

const (
	maxLine    = 64 << 10
	maxHistory = 1 << 20 // bytes
)

type input interface {
	read() (string, error)
	interactive() bool
}

func isTerminal(r io.Reader) bool {
	file, ok := r.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (r *REPL) newInput() input {
	o := r.options
	if o.Input == os.Stdin && isTerminal(o.Input) && o.Output == os.Stdout && report.IsTerminal(o.Output) {
		if e, err := newEditor(r.complete); err == nil {
			return e
		}
	}
	lines := bufio.NewScanner(byteReader{o.Input})
	lines.Buffer(nil, maxLine)
	return &plain{repl: r, lines: lines, terminal: isTerminal(o.Input)}
}

// ForHost returns the options of a REPL inside another program, whose standard input may be its own
// data. Commands come from the terminal if there is one, and otherwise from standard input.
func ForHost() Options {
	if !isTerminal(os.Stdin) || !report.IsTerminal(os.Stdout) {
		if terminal, err := os.OpenFile("/dev/tty", os.O_RDWR, 0); err == nil {
			return Options{Input: terminal, Output: terminal}
		}
	}
	return Options{Input: os.Stdin, Output: os.Stdout}
}

// byteReader reads no further than it must, since what follows the commands may be a host program's input.
type byteReader struct{ io.Reader }

func (r byteReader) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), 1)]) }

// plain reads lines with no editing.
type plain struct {
	repl     *REPL
	lines    *bufio.Scanner
	terminal bool
}

func (p *plain) interactive() bool { return p.terminal }

func (p *plain) read() (string, error) {
	if p.terminal {
		p.repl.write(prompt)
	}
	if !p.lines.Scan() {
		if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
			return "", fmt.Errorf("the line is longer than the limit of %d KiB", maxLine>>10)
		}
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
	line := strings.TrimPrefix(p.lines.Text(), "\uFEFF")
	if p.repl.options.Echo && !p.terminal && strings.TrimSpace(line) != "" {
		p.repl.say("%s%s", prompt, line)
	}
	return line, nil
}

// editor reads lines with editing, history and completion. The terminal is raw only at the prompt,
// so that it is never left so.
type editor struct {
	*liner.State
	cooked, raw liner.ModeApplier
	historyFile string
}

func newEditor(complete liner.WordCompleter) (e *editor, err error) {
	e = &editor{}
	if e.cooked, err = liner.TerminalMode(); err != nil {
		return nil, err
	}
	e.State = liner.NewLiner()
	if e.raw, err = liner.TerminalMode(); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	e.SetCtrlCAborts(true)
	e.SetTabCompletionStyle(liner.TabPrints)
	e.SetWordCompleter(complete)
	if folder, err := os.UserCacheDir(); err == nil {
		e.historyFile = filepath.Join(folder, "oclsim", "history")
		if text, err := usertext.Read(e.historyFile, maxHistory); err == nil {
			_, _ = e.ReadHistory(strings.NewReader(text)) // as much as can be read
		}
	}
	return e, e.cooked.ApplyMode()
}

func (e *editor) interactive() bool { return true }

func (e *editor) read() (line string, err error) {
	if err := e.raw.ApplyMode(); err != nil {
		return "", err
	}
	for err = liner.ErrPromptAborted; errors.Is(err, liner.ErrPromptAborted); {
		line, err = e.Prompt(prompt)
	}
	if errors.Is(err, io.EOF) {
		fmt.Println("quit")
	} else if strings.TrimSpace(line) != "" {
		e.remember(line)
	}
	return line, cmp.Or(err, e.cooked.ApplyMode())
}

// remember adds to the history. If that cannot be saved, it still lasts for this run.
func (e *editor) remember(line string) {
	e.AppendHistory(line)
	var text bytes.Buffer
	if _, err := e.WriteHistory(&text); err == nil && e.historyFile != "" && os.MkdirAll(filepath.Dir(e.historyFile), 0o777) == nil {
		_ = atomicfile.WriteBytes(e.historyFile, text.Bytes())
	}
}

// complete offers the words that may end the text before the cursor.
func (r *REPL) complete(line string, cursor int) (head string, words []string, tail string) {
	runes := []rune(line)
	before, tail := string(runes[:cursor]), string(runes[cursor:])
	name, _ := splitCommand(strings.TrimSpace(before))
	start := len(before) - len(strings.TrimLeft(before, " \t"))
	if strings.TrimLeft(before, " \t") == name {
		words = commandNames(r, "")
	} else if c, err := findCommand(name); err == nil && c.complete != nil {
		start = wordStart(before)
		words = c.complete(r, before[start:])
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, before[start:]) })
	slices.Sort(words)
	return before[:start], slices.Compact(words), tail
}

// wordStart returns where the name that text ends in starts, with any subscripts and members: a[i + 1].b
func wordStart(text string) int {
	open := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch c := text[i]; {
		case c == ']':
			open++
		case c == '[' && open > 0:
			open--
		case open == 0 && strings.IndexByte(" \t([,+-*/&|<>=!?", c) >= 0:
			return i + 1
		}
	}
	return len(text)
}

// variableNames offers variables or, after a dot, members.
func variableNames(r *REPL, word string) (names []string) {
	f := r.selected()
	if dot := strings.LastIndexByte(word, '.'); dot > 0 && word[0] != '%' {
		for _, field := range f.Evaluate(word[:dot]).Type.Fields {
			names = append(names, word[:dot+1]+field.Name)
		}
		return names
	}
	return slices.DeleteFunc(f.Names(), func(name string) bool { return word == "" && name[0] == '%' })
}

func locationNames(r *REPL, word string) []string {
	names, files := r.run.Names()
	for _, file := range files {
		names = append(names, filepath.Base(file)+":")
	}
	return append(names, variableNames(r, word)...)
}
