package cuda

import (
	"io"
	"sync"
)

// maxHeld is how much of kernels' output is held back.
const maxHeld = 1 << 20

// output is what kernels print. As on a GPU it appears when the host waits, and so always in one
// order with the host's own.
type output struct {
	mu    sync.Mutex
	to    io.Writer
	limit int
	held  []byte
}

func newOutput(config Config) *output {
	if config.Debugger != nil {
		return &output{to: config.Stdout}
	}
	return &output{to: config.Stdout, limit: maxHeld}
}

func (o *output) Write(text []byte) (int, error) {
	o.mu.Lock()
	o.held = append(o.held, text...)
	isFull := len(o.held) > o.limit
	o.mu.Unlock()
	if isFull {
		o.flush()
	}
	return len(text), nil
}

// flush ignores errors, as a GPU's printf does.
func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.held) > 0 && o.to != nil {
		_, _ = o.to.Write(o.held)
	}
	o.held = o.held[:0]
}
