package sched_test

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/oclsim/oclsim/interp/internal/sched"
)

// follow runs a policy on batches a, b, c and so on, each of which has its outcomes in order and then
// repeats the last. It returns the batches as they ran, and how many are left.
func follow(outcomes ...[]sched.Outcome) (order string, left int) {
	var queue sched.Queue[rune]
	policy := sched.Policy{End: uint64(len(outcomes)), Drains: true}
	for {
		choice, ok := queue.Choose(&policy)
		if !ok {
			return order, len(queue)
		}
		batch := choice.Resumed
		if batch == 0 {
			batch = 'a' + rune(choice.Start)
		}
		own := outcomes[batch-'a']
		policy.Last = own[min(strings.Count(order, string(batch)), len(own)-1)]
		order += string(batch)
		if policy.Last != sched.Finished {
			queue = append(queue, sched.Suspended[rune]{Batch: batch, Outcome: policy.Last})
		}
	}
}

func TestPolicy(t *testing.T) {
	quick := []sched.Outcome{sched.Finished}
	long := []sched.Outcome{sched.Yielded, sched.Finished}
	waiting := []sched.Outcome{sched.Stuck, sched.Finished}
	hung := []sched.Outcome{sched.Stuck, sched.StillStuck}
	for _, test := range []struct {
		name     string
		outcomes [][]sched.Outcome
		order    string
		left     int
	}{
		{"batches start in order", [][]sched.Outcome{quick, quick, quick}, "abc", 0},
		{"a yield gives the oldest long batch a run", [][]sched.Outcome{long, long, quick}, "abacb", 0},
		{"a stuck batch waits until all have started", [][]sched.Outcome{waiting, long, quick}, "abcab", 0},
		{"a round that gets nowhere is the last", [][]sched.Outcome{hung, hung}, "abab", 2},
		{"any progress earns another round", [][]sched.Outcome{hung, waiting}, "ababa", 1},
	} {
		if order, left := follow(test.outcomes...); order != test.order || left != test.left {
			t.Errorf("%s: ran %s and left %d, want %s and %d", test.name, order, left, test.order, test.left)
		}
	}
}

type output struct{ strings.Builder }

func (o *output) Print(text []byte) { o.Write(text) }

func TestTheTurnAndOutputFollowTheClaims(t *testing.T) {
	var turns sched.Turns
	var printed output
	turns.Init(3, 3, false, &printed)
	seats := make([]sched.Seat, 3)
	for i := range seats {
		seats[i] = turns.Seat()
		seats[i].Claim(sched.Policy{})
		seats[i].Text = []byte{'a' + byte(i)}
	}
	seats[1].Complete()
	if seats[2].HasTurn() || printed.Len() > 0 {
		t.Errorf("the turn passed the first claim, and %q was printed", &printed)
	}
	seats[0].Complete()
	if !seats[2].HasTurn() || printed.String() != "ab" {
		t.Errorf("the turn did not reach the last claim, or %q was printed", &printed)
	}
	if _, more := seats[0].Claim(sched.Policy{}); more {
		t.Error("a fourth batch was claimed")
	}
}

func TestAtomicsKeepTheirOrderWhateverTheCrew(t *testing.T) {
	const batches, threads = 2000, 8
	var (
		turns   sched.Turns
		printed output
		stop    atomic.Bool
		all     sync.WaitGroup
		order   []uint64
	)
	turns.Init(batches, threads, true, &printed)
	for range threads {
		all.Go(func() {
			seat := turns.Seat()
			defer seat.Leave()
			for {
				claim, more := seat.Claim(sched.Policy{})
				if !more {
					return
				}
				seat.AwaitAtomics(&stop)
				order = append(order, claim.Next)
				seat.PassAtomics()
				seat.Complete()
			}
		})
	}
	all.Wait()
	if len(order) != batches || !slices.IsSorted(order) {
		t.Errorf("%d atomics, in the order %v", len(order), order)
	}
}
