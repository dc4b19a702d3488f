package queue

import (
	"slices"
	"testing"
)

// addBlocked adds a command that yields, and ends once a channel is closed.
func (r *rig) addBlocked(q *Queue, name string, open chan struct{}) *Event {
	var e *Event
	work := &loggedWork{rig: r, do: func() error {
		e.YieldSoon()
		r.Unlocked(func() { <-open })
		return nil
	}}
	e = q.Enqueue(Command{Name: name, Work: work})
	return e
}

func TestCommandsRunWithNobodyWaiting(t *testing.T) {
	r := newRig(t)
	ran := make(chan struct{})
	r.NewQueue(&r.order).Enqueue(Command{Work: &loggedWork{rig: r, do: func() error {
		close(ran)
		return nil
	}}})
	r.RunSoon()
	if len(r.log) > 0 {
		t.Error("the command ran during the call")
	}
	r.Unlocked(func() { <-ran })
}

func TestWaitIsNotHeldUpByAnotherQueue(t *testing.T) {
	r := newRig(t)
	first, second := r.NewQueue(&r.order), r.NewQueue(&r.order)
	open := make(chan struct{})
	r.addBlocked(first, "blocked", open)
	behind := r.add(first, "behind", Plain)
	r.Wait(r.add(second, "other", Plain))
	close(open)
	r.Wait(behind)
	if want := []string{"blocked", "other", "behind"}; !slices.Equal(r.log, want) {
		t.Errorf("got %q, want %q", r.log, want)
	}
}

func TestObservingOrdersOnlyLaterCommands(t *testing.T) {
	r := newRig(t)
	seen := r.add(r.NewQueue(&r.order), "seen", Plain)
	follows := map[string]bool{}
	add := func(name string) (e *Event) {
		e = r.NewQueue(&r.order).Enqueue(Command{Name: name, Work: &loggedWork{rig: r, do: func() error {
			follows[name] = e.Task.Follows(seen.Task)
			return nil
		}}})
		return e
	}
	add("older")
	r.Wait(seen)
	seen.Observe()
	r.Wait(add("later"))
	if len(follows) != 2 || follows["older"] || !follows["later"] {
		t.Errorf("got %v", follows)
	}
}
