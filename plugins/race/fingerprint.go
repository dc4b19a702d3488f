package race

import (
	"hash/maphash"
	"unsafe"

	"github.com/oclsim/oclsim/workitem"
)

// Most irregular indexes depend only on a work-item's place in its group, and so come again in every
// batch. A cluster that has passed the sieve is remembered by a hash of all that decided that. Two
// that differ have the same with a chance of 2⁻⁶⁴, which no input can raise, since the seed is random.

var seed = maphash.MakeSeed()

// passedClusters remembers the fingerprints of some.
type passedClusters struct{ table *[4096]uint64 }

func (p *passedClusters) entry(fingerprint uint64) *uint64 {
	if p.table == nil {
		p.table = new([4096]uint64)
	}
	return &p.table[fingerprint%uint64(len(p.table))]
}

// hashOf hashes a value that has no padding or pointers.
func hashOf[T reachKey | clusterKey](value *T) uint64 {
	return maphash.Bytes(seed, unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value)))
}

type reachKey struct {
	before, column                   uint64 // hashes
	base, size, repeats, step, usage int64
	strides                          workitem.Strides
	lanes                            workitem.Lanes
}

type clusterKey struct {
	records, owners                  uint64 // hashes
	size                             workitem.ID
	lanes, teamSize, separate, seeks int64
}

// fingerprint hashes which bytes each lane of a record touches, counted from an origin, onto an earlier hash.
func (r *record) fingerprint(before uint64, origin int64, u usage) uint64 {
	key := reachKey{
		before: before, base: r.base - origin, size: r.size, repeats: int64(r.repeats), step: r.step, usage: int64(u),
		strides: r.strides, lanes: *r.lanes,
	}
	if r.column != nil { // split records have entries before their first lane
		key.column = maphash.Bytes(seed, recast[byte](r.column)) + uint64(r.first)
	}
	return hashOf(&key)
}

// fingerprint hashes a cluster, wherever in its area it lies.
func (p *pass) fingerprint(cluster []*record, seeksSameValue bool) uint64 {
	b := cluster[0].batch
	key := clusterKey{owners: p.owners.fingerprint, size: b.Size, lanes: int64(b.Lanes), teamSize: int64(p.owners.teamSize)}
	if p.separate {
		key.separate = 1
	}
	if seeksSameValue {
		key.seeks = 1
	}
	for _, r := range cluster {
		key.records = r.fingerprint(key.records, cluster[0].base, r.usage(p.reach))
	}
	return hashOf(&key)
}
