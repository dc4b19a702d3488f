package hazard

import (
	"math/rand/v2"
	"testing"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// randomAccess returns an affine or irregular read, by all or some of a batch's lanes.
func randomAccess(random *rand.Rand, batch *workitem.Batch) *plugins.Access {
	lanes := batch.All
	for range random.IntN(2) * 5 {
		lanes.Remove(1 + random.IntN(batch.Lanes-1))
	}
	a := &plugins.Access{Read: true, Size: 1 << random.IntN(3), Base: 100 + random.Int64N(50)}
	a.Batch, a.Lanes = batch, &lanes
	switch random.IntN(4) {
	case 0:
		a.Strides = batch.Linear(a.Size)
	case 1:
		for range batch.Lanes {
			a.Column = append(a.Column, random.Int32N(20))
		}
	default:
		for d := range a.Strides {
			a.Strides[d] = random.Int64N(25) - 12
		}
	}
	a.Low = objectSize
	for lane := range lanes.All() {
		a.Low = min(a.Low, a.Offset(lane))
		a.High = max(a.High, a.Offset(lane)+a.Size)
	}
	return a
}

func TestFootprintHasJustTheBytesOfEachLane(t *testing.T) {
	const origin = 7
	random := rand.New(rand.NewPCG(1, 0))
	object := &plugins.Object{ID: 1, Buffer: memory.Wrap(make([]byte, objectSize)).Part(origin, objectSize-origin)}
	var batch workitem.Batch
	batch.Reshape(workitem.ID{4, 3, 1}, 2, 2)
	for range 2000 {
		var footprint Footprint
		var want [objectSize]bool
		events := footprint.events(nil)
		for range 1 + random.IntN(12) {
			a := randomAccess(random, &batch)
			a.Object, a.Site = object, &plugins.Site{}
			events.Access(a)
			for lane := range a.Lanes.All() {
				for i := range a.Size {
					want[origin+a.Offset(lane)+i] = true
				}
			}
		}
		events.Finish(&batch)
		expectBytes(t, footprint.Uses()[0].Bytes, want)
	}
}
