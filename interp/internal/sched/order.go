package sched

import "math/rand/v2"

// The seeds that stand for an order of their own. Each higher one stands for a random order.
const (
	Reference uint64 = iota
	Opposite
)

// MaxWindow bounds an Order's window, and so how many batches wait for those that have yet to start.
const MaxWindow = 256

// An Order says which batch starts at each position. A GPU starts groups by their ids, but those that
// are resident together may run in any order. So batches are permuted within windows, counted from the end.
type Order struct {
	Seed          uint64
	Count, Window uint64 // of batches
}

// IsRandom reports whether batches, strands and lanes are also preempted by chance.
func (o Order) IsRandom() bool { return o.Seed > Opposite }

// At returns the batch at a position.
func (o Order) At(position uint64) uint64 {
	if o.Seed == Reference {
		return position
	}
	end := o.Count - (o.Count-1-position)/o.Window*o.Window
	start := end - min(end, o.Window)
	if o.Seed == Opposite {
		return start + end - 1 - position
	}
	random := rand.New(rand.NewPCG(o.Seed, start))
	return start + uint64(random.Perm(int(end - start))[position-start])
}

func (o Order) endsWindow(position uint64) bool {
	return o.Seed != Reference && (o.Count-position)%o.Window == 0
}

// Draw returns the nth number of one of the order's streams: one for each batch, and one more.
func (o Order) Draw(stream, n uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	source := *rand.NewPCG(o.Seed*odd+stream, n*odd)
	source.Uint64()
	return source.Uint64()
}
