package sched

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Threads claim runs of consecutive batches. The reference order is that of the batches, and the
// turn passes along it: a thread has the turn when all before its claim have finished or were set
// aside. Whatever would let the order show waits for the turn, so a launch does the same with any
// number of threads.

// Turns is what the threads of a launch share.
type Turns struct {
	batches   uint64
	claimSize uint64
	threads   int
	output    Output

	next atomic.Uint64 // the first batch that is not claimed
	_    [64]byte
	turn atomic.Uint64 // the first batch of the claim that has the turn
	_    [64]byte

	resting    atomic.Int32
	claimedAll chan struct{} // closed when the first thread finds no more to do
	once       sync.Once

	mu    sync.Mutex
	early map[uint64]completion // claims that ended before their turn, by first batch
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
	t.batches = batches
	t.threads = threads
	t.output = output
	t.claimSize = 1
	if !orderShows {
		t.claimSize = min(max(batches/uint64(32*threads), 1), 32)
	}
	if threads > 1 {
		t.claimedAll = make(chan struct{})
	}
}

// End writes the output of the claims that never got their turn, and gives everyone the turn.
func (t *Turns) End() {
	if len(t.early) > 0 {
		for _, first := range slices.Sorted(maps.Keys(t.early)) {
			t.output.Print(t.early[first].text)
		}
		clear(t.early)
	}
	t.turn.Store(t.batches)
}

// A Seat is one thread's place among the Turns. One that has claimed nothing has the turn.
type Seat struct {
	// Text is what the batches of its claim have printed.
	Text []byte

	turns      *Turns
	first, end uint64 // of its claim
	shiftStart time.Time
	waited     time.Duration
}

// Seat returns a place for a thread.
func (t *Turns) Seat() Seat {
	s := Seat{turns: t}
	if t.threads > 1 {
		s.shiftStart = time.Now()
	}
	return s
}

// Claim narrows a policy to the next batches that nobody has, and reports whether there are any.
func (s *Seat) Claim(p Policy) (Policy, bool) {
	t := s.turns
	s.first = t.next.Add(t.claimSize) - t.claimSize
	s.end = min(s.first+t.claimSize, t.batches)
	p.Next, p.End = s.first, s.end
	return p, s.first < t.batches
}

// Leave says that the thread will claim no more.
func (s *Seat) Leave() {
	if t := s.turns; t.threads > 1 {
		t.once.Do(func() { close(t.claimedAll) })
	}
}

// HasTurn reports whether all batches before the claim have finished or were set aside.
func (s *Seat) HasTurn() bool { return s.turns.turn.Load() >= s.first }

const (
	longWait = 200 * time.Microsecond
	// A thread that spends more than a third of a shift waiting for turns sits out a few shifts,
	// since then it only makes the others wait too.
	shift        = 500 * time.Microsecond
	shiftsOfRest = 16
)

// AwaitTurn reports whether the turn came before stop was set. It spins at first, since a turn
// usually comes within microseconds.
func (s *Seat) AwaitTurn(stop *atomic.Bool) bool {
	if s.HasTurn() {
		return true
	}
	start := time.Now()
	for tries := 1; !s.HasTurn(); tries++ {
		if tries%1024 != 0 {
			continue
		}
		if stop.Load() {
			return false
		}
		if time.Since(start) > longWait {
			time.Sleep(longWait / 4)
		}
	}
	s.waited += time.Since(start)
	return true
}

// Flush writes Text. The seat must have the turn.
func (s *Seat) Flush() {
	s.turns.output.Print(s.Text)
	s.Text = s.Text[:0]
}

// Complete ends the claim, and passes the turn on as far as claims have ended.
func (s *Seat) Complete() {
	s.passTurn()
	s.restIfInTheWay()
}

func (s *Seat) passTurn() {
	t := s.turns
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.turn.Load() != s.first {
		s.keepForLater(s.end)
		return
	}
	s.Flush()
	end := s.end
	for t.early[end].end > 0 {
		next := t.early[end]
		delete(t.early, end)
		t.output.Print(next.text)
		end = next.end
	}
	t.turn.Store(end)
}

// Abandon ends a claim that was cut short. The turn does not pass it.
func (s *Seat) Abandon() {
	s.turns.mu.Lock()
	defer s.turns.mu.Unlock()
	s.keepForLater(0)
}

func (s *Seat) keepForLater(end uint64) {
	t := s.turns
	if t.early == nil {
		t.early = map[uint64]completion{}
	}
	t.early[s.first] = completion{end, s.Text}
	s.Text = nil
}

func (s *Seat) restIfInTheWay() {
	if s.waited == 0 {
		return
	}
	t, elapsed := s.turns, time.Since(s.shiftStart)
	if elapsed < shift {
		return
	}
	if s.waited > elapsed/3 {
		if t.resting.Add(1) < int32(t.threads) {
			select {
			case <-t.claimedAll:
			case <-time.After(shiftsOfRest * shift):
			}
		}
		t.resting.Add(-1)
	}
	s.waited = 0
	s.shiftStart = time.Now()
}
