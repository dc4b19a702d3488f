package repl

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"github.com/oclsim/oclsim/internal/base/atomicfile"
	"github.com/oclsim/oclsim/internal/base/usertext"
)

// editor reads lines with editing, history and completion. The terminal is raw only at the prompt,
// so that it is never left so.
type editor struct {
	*liner.State
	cooked, raw liner.ModeApplier
	historyFile string
}

func newEditor(complete liner.WordCompleter) (*editor, error) {
	cooked, err := liner.TerminalMode()
	if err != nil {
		return nil, err
	}
	e := &editor{State: liner.NewLiner(), cooked: cooked}
	e.raw, err = liner.TerminalMode()
	if err != nil {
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
	line, err = e.Prompt(prompt)
	for errors.Is(err, liner.ErrPromptAborted) { // Ctrl-C only clears the line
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
	if _, err := e.WriteHistory(&text); err != nil || e.historyFile == "" {
		return
	}
	if err := os.MkdirAll(filepath.Dir(e.historyFile), 0o777); err == nil {
		_ = atomicfile.WriteBytes(e.historyFile, text.Bytes())
	}
}
