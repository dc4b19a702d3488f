package command

import (
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/internal/host/region"
)

// Transfer is a copy between an allocation and the host's own memory, in regions of one extent.
type Transfer struct {
	Device, Host region.Region
	// Async says that the call returns before the host has waited for the command.
	Async bool
}

// Upload copies from the host, as the work of the command that is running. The caller has checked
// the command's touch of the allocation. The lock is released meanwhile.
func (c *Context) Upload(e *queue.Event, t Transfer) (err error) {
	l := c.borrow(e, t.Host, t.Device, source)
	c.runner.loans.makeWayFor(l)
	c.runner.Unlocked(func() { err = t.Device.CopyFrom(t.Host) })
	if t.Async && c.runner.checksRaces() {
		c.runner.loans.open(l)
	}
	return err
}

// Download is Upload for a copy to the host. An asynchronous one leaves the host's bytes as they
// are until the host has waited for it.
func (c *Context) Download(e *queue.Event, t Transfer) {
	c.ReachHost(e, t.Device)
	l := c.borrow(e, t.Host, t.Device, destination)
	c.runner.loans.makeWayFor(l)
	deferred := t.Async && c.runner.checksRaces() && l.reserve()
	if !deferred {
		c.runner.Unlocked(func() { t.Host.CopyBytesFrom(t.Device) })
		return
	}
	c.runner.Unlocked(func() { l.withheld.CopyBytesFrom(t.Device) })
	c.runner.loans.open(l)
}
