package race

// A location is what the releases at one atomic variable have left there.
type location struct {
	device [spaces]*clock
	// narrow is nil until it is needed.
	narrow *narrowClocks
}

type narrowClocks struct {
	teams map[uint64][spaces]*clock // by the key of a group or sub-group
	// heads has what each work-item has added, by its key, if the kernel has stores that need to know.
	heads map[uint64]*[levels][spaces]*clock
}

const locationPage = 32

// locations holds those of global memory, or of a batch's local memory. Neighbours share a page.
type locations struct {
	pages   map[pageKey]*[locationPage]location
	lastKey pageKey
	last    *[locationPage]location
}

// A pageKey has no pointer, which makes it quick to hash.
type pageKey struct {
	area, group int32 // the group only for local memory
	// start is the page's offset, plus the offset's remainder within a word.
	start int64
}

func (ls *locations) isEmpty() bool { return len(ls.pages) == 0 }

func (ls *locations) reset() {
	clear(ls.pages)
	ls.last = nil
}

// at returns the location at an offset. If none near it ever was, it returns nil unless asked to make room.
func (ls *locations) at(a *area, group int, offset int64, makesRoom bool) *location {
	index := offset / cellSize % locationPage
	key := pageKey{area: a.id, group: int32(group), start: offset - index*cellSize}
	if key != ls.lastKey || ls.last == nil {
		ls.lastKey, ls.last = key, ls.pages[key]
	}
	if ls.last == nil {
		if !makesRoom {
			return nil
		}
		if ls.pages == nil {
			ls.pages = map[pageKey]*[locationPage]location{}
		}
		ls.last = new([locationPage]location)
		ls.pages[key] = ls.last
	}
	return &ls.last[index]
}

func (l *location) needNarrow() *narrowClocks {
	if l.narrow == nil {
		l.narrow = &narrowClocks{}
	}
	return l.narrow
}

func (l *location) headOf(item uint64) *[levels][spaces]*clock {
	n := l.needNarrow()
	if n.heads == nil {
		n.heads = map[uint64]*[levels][spaces]*clock{}
	}
	if n.heads[item] == nil {
		n.heads[item] = new([levels][spaces]*clock)
	}
	return n.heads[item]
}
