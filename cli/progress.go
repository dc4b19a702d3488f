package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/oclsim/oclsim/program"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
	progressWidth    = 30
	eraseLine        = "\r\x1b[K"
)

// progressBar shows how far a long run has come, on a terminal that it shares with the kernel's output.
type progressBar struct {
	terminal, stdout io.Writer
	groups           string // the dialect's word

	mu          sync.Mutex
	start, next time.Time
	shown       bool
	midLine     bool // the kernel has printed part of a line, which a bar would overwrite
}

func newProgressBar(terminal, stdout io.Writer, dialect program.Dialect, now time.Time) *progressBar {
	return &progressBar{terminal: terminal, stdout: stdout, groups: dialect.Words("groups"), start: now, next: now.Add(progressDelay)}
}

func (p *progressBar) update(done, total uint64) { p.updateAt(time.Now(), done, total) }

func (p *progressBar) updateAt(now time.Time, done, total uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now.Before(p.next) || p.midLine || total == 0 {
		return
	}
	p.next = now.Add(progressInterval)
	p.shown = true
	filled := int(min(done, total) * progressWidth / total)
	_, _ = fmt.Fprintf(p.terminal, "%s[%-*s] %d of %d %s, %v", eraseLine, progressWidth, strings.Repeat("=", filled),
		done, total, p.groups, now.Sub(p.start).Truncate(time.Second)) // a bar that cannot be drawn is no loss
}

// Write passes on the kernel's output, with the bar out of its way.
func (p *progressBar) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	if len(text) > 0 {
		p.midLine = text[len(text)-1] != '\n'
	}
	return p.stdout.Write(text)
}

// aboveBar writes whole lines to the bar's terminal.
type aboveBar struct{ *progressBar }

func (p aboveBar) Write(lines []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	if p.midLine {
		_, _ = io.WriteString(p.terminal, "\n") // the next write reports a failure
		p.midLine = false
	}
	return p.terminal.Write(lines)
}

func (p *progressBar) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *progressBar) erase() {
	if p.shown {
		_, _ = io.WriteString(p.terminal, eraseLine)
		p.shown = false
	}
}
