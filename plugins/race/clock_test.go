package race

import (
	"maps"
	"math/rand/v2"
	"testing"
)

func TestClocksAgreeWithMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	clocks, models := []*clock{nil}, []map[uint64]uint32{{}}
	var s search
	for step := range 4000 {
		recent := func() int { return len(clocks) - 1 - random.IntN(min(len(clocks), 30)) }
		i, j := recent(), recent()
		item, time := key(random.Uint32N(20), itemKey, random.IntN(10)), 1+random.Uint32N(uint32(step+1))
		c, model := clocks[i].with(item, time), maps.Clone(models[i])
		model[item] = max(model[item], time)
		c = []func(a, b *clock) *clock{join, joinOwn}[step%2](clocks[j], c)
		for key, time := range models[j] {
			model[key] = max(model[key], time)
		}
		clocks, models = append(clocks, c), append(models, model)

		asked, after := key(random.Uint32N(20), itemKey, random.IntN(10)), random.Uint32N(uint32(step+1))
		found, isSettled := c.nearest([]uint64{asked}, after, &s)
		if found.time > model[asked] || isSettled && (found.time > after) != (model[asked] > after) {
			t.Fatalf("step %d: found %d after %d, where the time is %d", step, found.time, after, model[asked])
		}
		if step%40 == 0 && c.at(asked) != model[asked] {
			t.Fatalf("step %d: the time is %d, not %d", step, c.at(asked), model[asked])
		}
	}
}
