package command

import (
	"bytes"
	"sync"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/internal/host/hazard"
	"github.com/oclsim/oclsim/internal/host/region"
	"github.com/oclsim/oclsim/memory"
)

// The host's own stores to an allocation cannot be seen. So the bytes that nothing has written are
// given a pattern, the poison, and a word that is later found to have lost it is initialised. A
// store may leave a word as it was by chance, so where that is likely the word counts as written.

const (
	poisonWord = 4
	scanBlock  = 256 // bytes that are compared at once; a multiple of poisonWord
	// Among this many words of random data, one may well equal the poison, but hardly more than a few.
	manyWords, coincidences = 1 << 16, 3
)

// poison is a number, as a float or an integer, that no program is likely to hold.
var poison = [poisonWord]byte{0xd9, 0xc3, 0xa5, 0xf7}

var (
	poisonedBlock  = sync.OnceValue(func() []byte { return bytes.Repeat(poison[:], scanBlock/poisonWord) })
	undefinedBlock = sync.OnceValue(func() []byte { return bytes.Repeat([]byte{0xff}, scanBlock) })
)

// A poisoned is a region whose unwritten words have the poison. Offsets are in its root.
type poisoned struct {
	region.Region
	scanned bool // at least once
}

// wordsIn returns the part of a range that is whole words.
func wordsIn(r hazard.Range) hazard.Range {
	start := min((r.Start+poisonWord-1)/poisonWord*poisonWord, r.End)
	return hazard.Range{Start: start, End: max(r.End/poisonWord*poisonWord, start)}
}

// isUnwritten reports whether nothing has written some bytes, of which there are at most scanBlock.
func isUnwritten(root *memory.Object, shadow []byte, at, size int64) bool {
	if !bytes.Equal(shadow[at:][:size], undefinedBlock()[:size]) {
		return false
	}
	if !root.HasProvenance() {
		return true
	}
	for i := range size {
		if root.ProvenanceAt(at+i) != nil {
			return false
		}
	}
	return true
}

// eachUndefined visits the bytes of some words that have undefined bits: a block at a time where
// whole approves of it, and otherwise a word at a time.
func eachUndefined(shadow []byte, words hazard.Range, whole func(at, size int64) bool, word func(at int64)) {
	for at := words.Start; ; {
		at += int64(arena.FirstSet(shadow[at:words.End])) / poisonWord * poisonWord
		size := min(scanBlock, words.End-at)
		if size == 0 {
			return
		}
		if !whole(at, size) {
			for w := at; w < at+size; w += poisonWord {
				word(w)
			}
		}
		at += size
	}
}

// newPoisoned poisons a region that the host may now write. Undefined bytes that cannot take the
// poison count as initialised from here on. It returns nil if no byte is undefined.
func newPoisoned(r region.Region) *poisoned {
	r = r.InRoot()
	root := r.Object
	data, shadow := root.Bytes(), root.Undefined()
	if shadow == nil {
		return nil
	}
	fill := func(at, size int64) bool {
		unwritten := isUnwritten(root, shadow, at, size)
		if unwritten {
			copy(data[at:][:size], poisonedBlock())
		}
		return unwritten
	}
	for row := range r.Rows() {
		words := wordsIn(row)
		clear(shadow[row.Start:words.Start])
		clear(shadow[words.End:row.End])
		eachUndefined(shadow, words, fill, func(at int64) {
			if !fill(at, poisonWord) {
				clear(shadow[at:][:poisonWord])
			}
		})
	}
	return &poisoned{Region: r}
}

// A scan is one search of a region for the host's stores.
type scan struct {
	root         *memory.Object
	data, shadow []byte
	written      int64          // words that have lost the poison
	kept         int64          // words that still have it
	inner        []hazard.Range // of those, the first few that are not at the end of a row
}

// learnStores initialises what the host has written, and reports whether there was any.
func (p *poisoned) learnStores() bool {
	p.scanned = true
	s := scan{root: p.Object, data: p.Object.Bytes(), shadow: p.Object.Undefined()}
	if s.shadow == nil {
		return false
	}
	for row := range p.Rows() {
		s.row(wordsIn(row))
	}
	if s.written >= manyWords && s.kept <= coincidences {
		for _, word := range s.inner {
			clear(s.shadow[word.Start:word.End])
		}
	}
	return s.written > 0
}

func (s *scan) row(words hazard.Range) {
	lastWritten := int64(-1)
	untouched := func(at, size int64) bool {
		followsStore := lastWritten >= 0 && lastWritten == at-poisonWord
		if followsStore || size < scanBlock || !bytes.Equal(s.data[at:][:size], poisonedBlock()) {
			return false
		}
		s.kept += size / poisonWord
		return true
	}
	eachUndefined(s.shadow, words, untouched, func(at int64) {
		switch {
		case !s.isCandidate(at):
		case [poisonWord]byte(s.data[at:]) != poison:
			if s.shadow[at] != 0 { // or a kernel has written part of it
				s.written++
			}
			clear(s.shadow[at:][:poisonWord])
			lastWritten = at
			if at > words.Start {
				s.excuseNarrowStore(at - poisonWord)
			}
		default:
			s.keep(at, words)
			if lastWritten >= 0 && lastWritten == at-poisonWord {
				s.excuseNarrowStore(at)
			}
		}
	})
}

// isCandidate reports whether a word's last byte is undefined, and was not stored so by a kernel.
func (s *scan) isCandidate(at int64) bool {
	last := at + poisonWord - 1
	return s.shadow[last] != 0 && s.root.ProvenanceAt(last) == nil
}

func (s *scan) keep(at int64, row hazard.Range) {
	s.kept++
	word := hazard.Range{Start: at, End: at + poisonWord}
	if s.kept <= coincidences && word.Start > row.Start && word.End < row.End {
		s.inner = append(s.inner, word)
	}
}

// excuseNarrowStore is for a word beside one that the host wrote. A char or a short there equals
// the poison often enough, so only the last byte stays undefined, which any load of the word has.
func (s *scan) excuseNarrowStore(at int64) {
	if s.isCandidate(at) {
		clear(s.shadow[at:][:poisonWord-1])
	}
}
