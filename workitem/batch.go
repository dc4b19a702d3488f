package workitem

// Batch is a run of work-groups of one size, consecutive in linear order, that run side by side.
// Lanes count through each group in turn, x fastest.
type Batch struct {
	Index      uint64 // batches are numbered in the order of their groups
	FirstGroup uint64 // linear index
	Groups     int
	Size       ID  // of each group
	GroupLanes int // Size.Volume()
	Lanes      int // Groups * GroupLanes
	All        Lanes
	// Coordinates holds each lane's local x, y and z, and its group counted from FirstGroup.
	Coordinates [][4]uint16
}

// Reshape makes the batch hold the given number of groups of the given size. It reports whether
// that changed anything.
func (b *Batch) Reshape(size ID, groups int) bool {
	if b.Size == size && b.Groups == groups {
		return false
	}
	b.Size, b.Groups, b.GroupLanes = size, groups, int(size.Volume())
	b.Lanes = groups * b.GroupLanes
	b.All = Span(0, b.Lanes)
	b.Coordinates = make([][4]uint16, 0, b.Lanes) // anew, since copies of the batch share it
	for g := range uint16(groups) {
		for z := range uint16(size[2]) {
			for y := range uint16(size[1]) {
				for x := range uint16(size[0]) {
					b.Coordinates = append(b.Coordinates, [4]uint16{x, y, z, g})
				}
			}
		}
	}
	return true
}

// Extents returns how many values each coordinate takes.
func (b *Batch) Extents() [4]int64 {
	return [4]int64{int64(b.Size[0]), int64(b.Size[1]), int64(b.Size[2]), int64(b.Groups)}
}

// GroupOf returns a lane's group, counted from FirstGroup.
func (b *Batch) GroupOf(lane int) int { return int(b.Coordinates[lane][3]) }

// Locate returns a lane's linear group index and linear local index.
func (b *Batch) Locate(lane int) (group uint64, local int) {
	g := b.GroupOf(lane)
	return b.FirstGroup + uint64(g), lane - g*b.GroupLanes
}

// Team returns the span of lanes that share a team with lane, when each group is cut into teams of
// the given size: its sub-group, or with MaxGroupSize its group.
func (b *Batch) Team(lane, size int) (low, high int) {
	start := b.GroupOf(lane) * b.GroupLanes
	low = start
	if size < b.GroupLanes {
		low += (lane - start) / size * size
	}
	return low, min(low+size, start+b.GroupLanes)
}

// Strides says how a value changes with local x, y and z, and from one group of a batch to the next.
type Strides [4]int64

// At returns the change from lane 0 to the lane with the given coordinates.
func (s *Strides) At(c [4]uint16) int64 {
	return s[0]*int64(c[0]) + s[1]*int64(c[1]) + s[2]*int64(c[2]) + s[3]*int64(c[3])
}
