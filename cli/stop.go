package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

// timeoutFlag is a duration such as 30s or 2m, or a bare number of seconds. Zero is no limit.
type timeoutFlag time.Duration

func (f *timeoutFlag) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("write a time such as 30s, 500ms or 2m")
	}
	*f = timeoutFlag(d)
	return nil
}

func (f *timeoutFlag) String() string { return time.Duration(*f).String() }
func (f *timeoutFlag) Type() string   { return "duration" }

// stoppable returns a context that ends at the timeout or at Ctrl-C, with a cause that says which.
// A second Ctrl-C ends the process at once.
func stoppable(parent context.Context, timeout timeoutFlag) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() { // off the path of short runs, since the first Notify starts two threads
		var expired <-chan time.Time
		if timeout > 0 {
			expired = time.After(time.Duration(timeout))
		}
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
		defer signal.Stop(signals)
		select {
		case <-signals:
			cancel(errors.New("interrupted"))
		case <-expired:
			cancel(fmt.Errorf("timed out after %v", &timeout))
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}
