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

// Reshape makes the batch hold the given number of groups of the given size. Coordinates are worked
// out for at least most groups, and it reports whether they had to be.
func (b *Batch) Reshape(size ID, groups, most int) (renewed bool) {
	renewed = b.Size != size || len(b.Coordinates) < most*b.GroupLanes
	if renewed {
		b.Size, b.GroupLanes = size, int(size.Volume())
		b.Coordinates = make([][4]uint16, 0, most*b.GroupLanes) // anew, since copies of the batch share it
		for g := range uint16(most) {
			for z := range uint16(size[2]) {
				for y := range uint16(size[1]) {
					for x := range uint16(size[0]) {
						b.Coordinates = append(b.Coordinates, [4]uint16{x, y, z, g})
					}
				}
			}
		}
	}
	b.Groups = groups
	if b.Lanes != groups*b.GroupLanes {
		b.Lanes = groups * b.GroupLanes
		b.All = Span(0, b.Lanes)
	}
	return renewed
}

// Linear returns the strides of a value that grows by step from each lane to the next.
func (b *Batch) Linear(step int64) (strides Strides) {
	for d, extent := range b.extents() {
		if extent > 1 {
			strides[d] = step
		}
		step *= extent
	}
	return strides
}

// Extremes returns the least and greatest change that strides give any lane of the batch.
func (b *Batch) Extremes(s *Strides) (low, high int64) {
	x, y := s[0]*int64(b.Size[0]-1), s[1]*int64(b.Size[1]-1)
	z, g := s[2]*int64(b.Size[2]-1), s[GroupAxis]*int64(b.Groups-1)
	low = min(x, 0) + min(y, 0) + min(z, 0) + min(g, 0)
	return low, x + y + z + g - low
}

// extents returns how many values each coordinate takes.
func (b *Batch) extents() [4]int64 {
	return [4]int64{int64(b.Size[0]), int64(b.Size[1]), int64(b.Size[2]), int64(b.Groups)}
}

// GroupOf returns a lane's group, counted from FirstGroup.
func (b *Batch) GroupOf(lane int) int { return int(b.Coordinates[lane][GroupAxis]) }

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

// EachTeam visits the span of each team of the given size that has one of the lanes.
func (b *Batch) EachTeam(lanes *Lanes, size int, visit func(low, high int)) {
	for lane := lanes.First(); lane >= 0; {
		low, high := b.Team(lane, size)
		visit(low, high)
		lane = lanes.Next(high)
	}
}

// Strides says how a value changes with local x, y and z, and from one group of a batch to the next.
type Strides [4]int64

// GroupAxis is the index of the group, after x, y and z, in Strides and in a lane's coordinates.
const GroupAxis = 3

// AddScaled adds a multiple of other strides.
func (s *Strides) AddScaled(t *Strides, scale int64) {
	s[0] += t[0] * scale
	s[1] += t[1] * scale
	s[2] += t[2] * scale
	s[3] += t[3] * scale
}

// At returns the change from lane 0 to the lane with the given coordinates.
func (s *Strides) At(c [4]uint16) int64 {
	return s[0]*int64(c[0]) + s[1]*int64(c[1]) + s[2]*int64(c[2]) + s[3]*int64(c[3])
}

// Zero reports whether the value is the same in all lanes.
func (s *Strides) Zero() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

// Equal is s == t, inlined.
func (s *Strides) Equal(t *Strides) bool { return (s[0]^t[0])|(s[1]^t[1])|(s[2]^t[2])|(s[3]^t[3]) == 0 }
