package race

import (
	"bytes"
	"encoding/binary"

	"github.com/oclsim/oclsim/memory"
)

// thinning is what an area knows of the records that its history has dropped.
type thinning struct {
	varied  []byte // a bit for each byte that they gave several values; may be nil
	scratch []byte
}

// claimEach claims some records and, if asked, empties those that claim nothing new. Where atomics order nothing, any other
// batch's access races with all of a byte's earlier ones of a usage or with none, so one is witness
// enough. The exception is a write of the same value, so it notes which bytes have had several.
func (a *area) claimEach(c *claims, q *request, records []*record, thins bool) {
	var stale []*record
	rewrites := false
	for _, r := range records {
		c.describe(q, r)
		if c.grant(q) == [usages]int64{} && thins {
			stale = append(stale, r)
			rewrites = rewrites || r.usage(memory.ScopeDevice) == plainWrite
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, r := range records {
		if rewrites && len(r.values) > 0 && !a.root.Released() {
			a.noteVaried(r)
		}
	}
	for _, r := range stale {
		r.count = 0
	}
}

// noteVaried marks the bytes that no longer hold what a record wrote, or to which it wrote several values.
func (a *area) noteVaried(r *record) {
	if a.varied == nil {
		a.varied = zeroed[byte](&a.store, int(a.size/8)+2)
	}
	final := a.root.Bytes()
	mark := func(at int64, differences []byte) {
		for ; len(differences) > 0; at += 8 {
			var word [8]byte
			differences = differences[copy(word[:], differences):]
			set := nonZeroBytes(binary.LittleEndian.Uint64(word[:])) << (at % 8)
			a.varied[at/8] |= byte(set)
			a.varied[at/8+1] |= byte(set >> 8)
		}
	}
	compare := func(at int64, written []byte) {
		if !bytes.HasPrefix(final[at:], written) {
			a.scratch = append(a.scratch[:0], make([]byte, len(written))...)
			markDifferences(a.scratch, final[at:], written)
			mark(at, a.scratch)
		}
	}
	row := r.batch.Linear(r.size)
	isOnePart := len(r.values) == 1 && r.values[0].Step == int(r.size)
	if r.column == nil && r.repeats == 1 && r.varied == nil && isOnePart && r.strides.Equal(&row) {
		for first, end := range r.lanes.Spans() {
			compare(r.base+int64(first)*r.size, r.values[0].Data[(first-int(r.first))*int(r.size):][:(end-first)*int(r.size)])
		}
		return
	}
	value := make([]byte, r.size)
	r.each(func(_, index int, offset int64) {
		r.written(index, value)
		compare(offset, value)
		if r.varied != nil {
			mark(offset, r.varied[int64(index)*r.size:][:r.size])
		}
	})
}

// nonZeroBytes returns a bit for each byte of a word that is not 0.
func nonZeroBytes(word uint64) uint64 {
	const low = 0x7f7f7f7f7f7f7f7f
	return (word&low + low | word) &^ low >> 7 * 0x0102040810204080 >> 56
}
