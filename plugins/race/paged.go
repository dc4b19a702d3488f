package race

const pageLength = 1024

// A paged array takes memory only near the elements that are used, and never moves them.
type paged[T plain] struct{ pages []*[pageLength]T }

// at returns an element, which starts as zero.
func (p *paged[T]) at(index int64, s *store) *T {
	if page := uint64(index) / pageLength; page < uint64(len(p.pages)) && p.pages[page] != nil {
		return &p.pages[page][uint64(index)%pageLength]
	}
	return p.add(index, s)
}

func (p *paged[T]) add(index int64, s *store) *T {
	page := int(index / pageLength)
	if page >= len(p.pages) {
		p.pages = append(p.pages, make([]*[pageLength]T, page+1-len(p.pages))...)
	}
	p.pages[page] = (*[pageLength]T)(zeroed[T](s, pageLength))
	return &p.pages[page][index%pageLength]
}

// existing returns an element that at has returned before.
func (p *paged[T]) existing(index uint32) *T { return &p.pages[index/pageLength][index%pageLength] }

func (p *paged[T]) reset() { clear(p.pages) }
