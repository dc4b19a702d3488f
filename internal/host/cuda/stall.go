package cuda

import "time"

// A kernel stalls when all its threads wait for memory to change. Alone, that is a hang. In a
// program the change may still come from a command in another stream, or from the host. So the
// kernel hangs only once the host is waiting for it, and nothing else has happened for a while.

const (
	stallPause = 100 * time.Microsecond
	// The while is longer where another of the host's threads may be about to set a flag.
	shortGrace, longGrace = time.Second, 10 * time.Second
)

func (r *kernelRun) hasStalled() bool { return !r.stallStart.IsZero() }

// stalled is interp.Options.Stalled.
func (r *kernelRun) stalled() (retry bool) {
	r.locked(func(*heap) {
		quiet := r.quietTime()
		grace := shortGrace
		if r.signalsHost.Load() || len(r.context.rt.threads) > 1 || r.context.stalledKernels > 1 {
			grace = longGrace
		}
		retry = quiet < grace
	})
	time.Sleep(stallPause + min(time.Since(r.stallStart)/100, time.Millisecond))
	return retry
}

// quietTime lets other commands run, and returns for how long nothing could have helped the kernel.
func (r *kernelRun) quietTime() time.Duration {
	c, now := r.context, time.Now()
	if !r.hasStalled() {
		r.stallStart = now
		c.stalledKernels++
		c.lastActive = now
		r.Yield()
	}
	scheduler := c.rt.commands
	hostWaits := r.Needed() || now.Sub(c.streams.lastPolled) < shortGrace
	othersRun := !scheduler.Idle() || len(scheduler.Running()) > c.stalledKernels
	if othersRun || !hostWaits {
		c.lastActive = now
	}
	return now.Sub(c.lastActive)
}
