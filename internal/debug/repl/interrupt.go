package repl

import (
	"os"
	"os/signal"
	"time"
)

// An interrupter ends a motion on Ctrl-C, or when it has taken too long.
type interrupter struct {
	signals   chan os.Signal
	listeners int
	timeout   time.Duration // 0 for none
	deadline  time.Time     // of the present motion, if there is a timeout
}

func newInterrupter(timeout time.Duration) interrupter {
	return interrupter{signals: make(chan os.Signal, 1), timeout: timeout}
}

// listen handles Ctrl-C until stop is called. Calls may nest, as launches do.
func (i *interrupter) listen() (stop func()) {
	i.listeners++
	if i.listeners == 1 {
		signal.Notify(i.signals, os.Interrupt)
	}
	return func() {
		i.listeners--
		if i.listeners == 0 {
			i.stopListening()
		}
	}
}

func (i *interrupter) stopListening() { signal.Stop(i.signals) }

// startMotion starts the clock, and drops any Ctrl-C that was meant for the prompt.
func (i *interrupter) startMotion() {
	for len(i.signals) > 0 {
		<-i.signals
	}
	if i.timeout > 0 {
		i.deadline = time.Now().Add(i.timeout)
	}
}

// signalled reports a Ctrl-C, once.
func (i *interrupter) signalled() bool {
	select {
	case <-i.signals:
		return true
	default:
		return false
	}
}

func (i *interrupter) timedOut() bool { return !i.deadline.IsZero() && time.Now().After(i.deadline) }
