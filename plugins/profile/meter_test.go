package profile

import (
	"math/rand/v2"
	"testing"

	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// plainCost follows the model byte by byte.
func plainCost(a *plugins.Access, warpSize int) (c cost, present entries) {
	for low := 0; low < a.Batch.Lanes; {
		_, high := a.Batch.Team(low, warpSize)
		sectors := map[int64]bool{}
		addresses := map[int64]bool{}
		phases := map[int64]map[int64]bool{}
		lanes := int64(a.Lanes.CountSpan(low, high))
		for lane := a.Lanes.Next(low); lane >= 0 && lane < high; lane = a.Lanes.Next(lane + 1) {
			phase := int64(lane-low) / max(128/max(a.Size, 4), 1)
			addresses[a.Offset(lane)] = true
			if phases[phase] == nil {
				phases[phase] = map[int64]bool{}
			}
			for at := a.Offset(lane); at < a.Offset(lane)+a.Size; at++ {
				sectors[at/32], phases[phase][at/4] = true, true
			}
		}
		if lanes > 0 {
			present = entries{present.lanes + lanes, present.warps + 1, present.idle + int64(high-low) - lanes}
		}
		if a.Atomic {
			c.atomicConflicts += lanes - int64(len(addresses))
		}
		low = high
		if a.Object.Space == memory.Global {
			c.sectors += int64(len(sectors))
			c.excess += max(int64(len(sectors))-(lanes*a.Size+31)/32, 0)
			continue
		}
		for _, words := range phases {
			load := [32]int64{}
			passes := int64(0)
			for word := range words {
				load[word%32]++
				passes = max(passes, load[word%32])
			}
			c.bankConflicts += passes - (int64(len(words))+31)/32
		}
	}
	return c, present
}

func TestMeterFollowsTheModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...int64) int64 { return choices[random.IntN(len(choices))] }
	for range 60 {
		var batch workitem.Batch
		groups := int(pick(1, 2, 3))
		w := &warps{size: int(pick(1, 8, 32, 32, 64))}
		batch.Reshape(workitem.ID{uint64(pick(1, 7, 16, 48, 64)), uint64(pick(1, 2, 5)), 1}, groups, groups)
		w.reshape(&batch)
		m := &meter{warps: w}
		for range 40 {
			lanes := batch.All
			size := pick(1, 2, 4, 4, 4, 8, 12, 16, 64, 200)
			for range pick(0, 0, 3, 2*int64(batch.Lanes)) {
				lanes.Remove(random.IntN(batch.Lanes))
			}
			align := pick(1, size&-size, size&-size)
			a := &plugins.Access{
				Event: plugins.Event{Batch: &batch, Lanes: &lanes}, Object: &plugins.Object{Space: memory.Space(pick(int64(memory.Global), int64(memory.Local)))},
				Size: size, Align: align, Base: align * (64 + random.Int64N(9)), Atomic: pick(0, 1) == 1,
				Strides: workitem.Strides{align * pick(0, 1, 2, 32, -1), align * pick(0, 16, 33)},
			}
			if spread := pick(0, 5, 300, 1<<18); spread > 0 {
				for range batch.Lanes {
					a.Column = append(a.Column, int32(align*(random.Int64N(spread)-3)))
				}
			}
			for lane := range lanes.All() {
				a.High = max(a.High, a.Offset(lane)+size)
			}
			got := m.measure(a)
			got.worstLane, got.worstWaste = 0, 0
			if want, present := plainCost(a, w.size); got != want || w.count(&lanes) != present {
				t.Fatalf("got %+v and %+v, want %+v and %+v, for warps of %d and %+v", got, w.count(&lanes), want, present, w.size, a)
			}
		}
	}
}
