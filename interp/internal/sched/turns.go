package sched

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Threads claim runs of consecutive batches. The reference order is that of the batches, and the
// turn passes along it: a thread has the turn when all before its claim have finished or were set
// aside. Whatever would let the order show waits for the turn, so a launch does the same with any
// number of threads.
//
// Atomics may go by a turn of their own, which a batch can pass on as soon as it has made its last.

// Turns is what the threads of a launch share.
type Turns struct {
	batches   uint64
	claimSize uint64
	output    Output
	// orderShows says that there are several threads, and that batches often wait for a turn.
	orderShows bool
	crew       crew

	next          atomic.Uint64 // the first batch that is not claimed
	turn, atomics baton
}

// A baton passes from each claim to the next.
type baton struct {
	_     [64]byte
	at    atomic.Uint64 // the first batch of the claim that has it
	_     [64]byte
	mu    sync.Mutex
	early map[uint64]completion // claims that were done before it came, by first batch
}

// Output takes what batches printed, in their order.
type Output interface{ Print(text []byte) }

type completion struct {
	end  uint64 // 0 for a claim that was cut short
	text []byte
}

// Init shares some batches among threads. If the order of batches shows often, claims are single
// batches, so that the turn comes round quickly.
func (t *Turns) Init(batches uint64, threads int, orderShows bool, output Output) {
	t.batches, t.output = batches, output
	t.claimSize = 1
	if !orderShows {
		t.claimSize = min(max(batches/uint64(32*threads), 1), 32)
	}
	t.orderShows = orderShows && threads > 1
	if t.orderShows {
		t.crew.init(threads, &t.next)
	}
}

// End writes the output of the claims that never got their turn, and gives everyone the turn.
func (t *Turns) End() {
	if early := t.turn.early; len(early) > 0 {
		for _, first := range slices.Sorted(maps.Keys(early)) {
			t.output.Print(early[first].text)
		}
		clear(early)
	}
	t.turn.at.Store(t.batches)
}

// pass ends a claim, and passes the baton on as far as claims have ended, printing their text. It
// reports whether it has kept this one's for later.
func (b *baton) pass(first uint64, done completion, output Output) (isKept bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.at.Load() != first || done.end == 0 {
		if b.early == nil {
			b.early = map[uint64]completion{}
		}
		b.early[first] = done
		return true
	}
	for ; done.end > 0; done = b.early[first] {
		delete(b.early, first)
		output.Print(done.text)
		first = done.end
	}
	b.at.Store(first)
	return false
}

// A Seat is one thread's place among the Turns. One that has claimed nothing has the turn.
type Seat struct {
	// Text is what the batches of its claim have printed.
	Text []byte

	turns      *Turns
	first, end uint64 // of its claim
	// holdsAtomics says that it has yet to pass on the turn for those.
	holdsAtomics bool
	// number is its place in the crew, once it has joined.
	number    int32
	hasJoined bool
}

// Seat returns a place for a thread.
func (t *Turns) Seat() Seat { return Seat{turns: t} }

// Claim narrows a policy to the next batches that nobody has, and reports whether there are any.
func (s *Seat) Claim(p Policy) (Policy, bool) {
	t := s.turns
	if t.orderShows {
		if !s.hasJoined {
			s.number, s.hasJoined = t.crew.joined.Add(1)-1, true
		}
		t.crew.beforeClaim(s.number)
	}
	s.first = t.next.Add(t.claimSize) - t.claimSize
	s.end = min(s.first+t.claimSize, t.batches)
	s.holdsAtomics = t.orderShows
	p.Next, p.End = s.first, s.end
	return p, s.first < t.batches
}

// Leave says that the thread will claim no more.
func (s *Seat) Leave() {
	if s.turns.orderShows {
		s.turns.crew.dismiss()
	}
}

// HasTurn reports whether all batches before the claim have finished or were set aside.
func (s *Seat) HasTurn() bool { return s.turns.turn.at.Load() >= s.first }

// AwaitTurn reports whether the turn came before stop was set.
func (s *Seat) AwaitTurn(stop *atomic.Bool) bool { return s.await(&s.turns.turn, stop) }

// AwaitAtomics is AwaitTurn, but waits only until no batch before the claim will make another atomic.
func (s *Seat) AwaitAtomics(stop *atomic.Bool) bool {
	if !s.holdsAtomics {
		return s.AwaitTurn(stop)
	}
	return s.await(&s.turns.atomics, stop)
}

// PassAtomics says that the claim will make no more.
func (s *Seat) PassAtomics() {
	if s.holdsAtomics {
		s.holdsAtomics = false
		s.turns.atomics.pass(s.first, completion{end: s.end}, s.turns.output)
	}
}

// longWait is when a thread stops spinning. A turn usually comes within microseconds.
const longWait = 2 * time.Millisecond

func (s *Seat) await(b *baton, stop *atomic.Bool) bool {
	if b.at.Load() >= s.first {
		return true
	}
	start := time.Now()
	for tries := 1; b.at.Load() < s.first; tries++ {
		if tries%1024 != 0 {
			continue
		}
		if stop.Load() {
			return false
		}
		if time.Since(start) > longWait {
			time.Sleep(longWait / 32)
		} else {
			runtime.Gosched()
		}
	}
	s.turns.crew.waited.Add(int64(time.Since(start)))
	return true
}

// Flush writes Text. The seat must have the turn.
func (s *Seat) Flush() {
	s.turns.output.Print(s.Text)
	s.Text = s.Text[:0]
}

// Complete ends the claim, and passes the turn on as far as claims have ended.
func (s *Seat) Complete() {
	s.PassAtomics()
	s.finish(s.end)
}

// Abandon ends a claim that was cut short. The turn does not pass it.
func (s *Seat) Abandon() { s.finish(0) }

func (s *Seat) finish(end uint64) {
	if s.turns.turn.pass(s.first, completion{end, s.Text}, s.turns.output) {
		s.Text = nil
	}
	s.Text = s.Text[:0]
}
