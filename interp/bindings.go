package interp

import (
	"fmt"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// bindings holds a batch's binding of each object. One is set up when the batch first touches it.
type bindings struct {
	launch  *launch
	alu     *alu.Unit
	journal journal

	byID       []*binding
	generation uint64     // how many batches have started
	reviewed   []*binding // those that may have a fast path

	// Caches of the launch's objectTable, which has a lock.
	frameObjects   map[frameVariable]uint32
	recentlyFound  [4]uint32
	lastProvenance memory.Provenance
	lastOrigin     code.Origin
	knownShadows   uint32 // of the launch's newShadows

	baseAddress alu.Register
}

func (t *bindings) init(unit *alu.Unit) {
	t.alu = unit
	t.frameObjects = map[frameVariable]uint32{}
	t.baseAddress.Class = lanes.W64
}

func (t *bindings) start() {
	t.generation++
	t.forgetFastPaths()
}

// forgetLaunch keeps only the memory of the local and private objects that the code names.
func (t *bindings) forgetLaunch() {
	for id, b := range t.byID {
		if b != nil && b.object != nil && (id >= len(t.launch.Objects) || b.object.Buffer != nil || b.object.Null) {
			*b = binding{}
		}
	}
	clear(t.frameObjects)
	t.recentlyFound = [4]uint32{}
	t.lastProvenance = nil
	t.knownShadows = 0
	t.journal = journal{}
}

// touched returns the binding of an object, or nil if the batch has not touched it.
func (t *bindings) touched(id uint64) *binding {
	if id < uint64(len(t.byID)) {
		if b := t.byID[id]; b != nil && b.generation == t.generation {
			return b
		}
	}
	return nil
}

func (t *bindings) get(id uint64) *binding {
	if b := t.touched(id); b != nil {
		return b
	}
	return t.bind(id)
}

func (t *bindings) bind(id uint64) *binding {
	entry, known := t.launch.objects.entry(id)
	if !known { // only a lane that is idle or has an undefined pointer can ask
		return t.get(0)
	}
	for uint64(len(t.byID)) <= id {
		t.byID = append(t.byID, nil)
	}
	if t.byID[id] == nil {
		t.byID[id] = &binding{}
	}
	b, o := t.byID[id], entry.object
	*b = binding{
		generation: t.generation, batch: &t.alu.Batch, object: o, static: entry.static, address: entry.address, size: o.Size,
		start: o.Start, data: b.data, shadow: b.shadow, origins: b.origins, listed: b.listed,
	}
	switch {
	case o.Buffer != nil:
		b.data, b.shadow = o.Buffer.Bytes(), entry.shadow
		if b.shadow == nil && t.launch.newShadows.Load() > 0 && !b.released() {
			b.shadow = o.Buffer.ShadowIfAny()
		}
		b.base = unsafe.Pointer(unsafe.SliceData(b.data))
	case o.Null || o.Space == memory.Constant:
		b.data, b.shadow = nil, nil
		b.size = 0
	case o.Space == memory.Local:
		if b.batch.Groups > 1 {
			b.stride = b.size
		}
		t.reserve(b, b.size*int64(b.batch.Groups))
		t.wipe(b)
	default:
		t.layOutPrivate(b)
	}
	t.review(b)
	return b
}

// With a multiple of lanesInFewSets lanes, one lane's elements would all compete for a few sets of the
// processor's cache, so each row is longer by a cacheLine.
const lanesInFewSets, cacheLine = 64, 64

func (t *bindings) layOutPrivate(b *binding) {
	granule := b.static.Granule
	b.pitch = int64(b.batch.Lanes)
	if b.pitch > 1 {
		b.granule = granule
	}
	if b.pitch%lanesInFewSets == 0 {
		b.pitch += cacheLine / granule
	}
	t.reserve(b, (b.size+granule-1)/granule*granule*b.pitch)
}

// reserve gives a local or private object its bytes, whatever they hold.
func (t *bindings) reserve(b *binding, size int64) {
	if o := b.object; size > maxBatchMemory {
		panic(plugins.Abort{Err: fmt.Errorf("%v: %s needs %d bytes for one work-group, past the limit of %d MiB",
			o.Place, o.Name, size, maxBatchMemory>>20)})
	}
	if int64(cap(b.data)) < size || b.data == nil {
		b.data, b.shadow = staggered(size, 2*b.object.ID), nil
	}
	b.data = b.data[:size]
	b.base = unsafe.Pointer(unsafe.SliceData(b.data))
	if t.alu.Tracking {
		if b.shadow == nil {
			b.shadow = staggered(int64(cap(b.data)), 2*b.object.ID+1)
		}
		b.shadow = b.shadow[:size]
	}
	b.definedUntil = 0
	b.origins = b.origins[:0]
}

// staggered returns bytes that start in another set of the cache for each number.
func staggered(size int64, number int) []byte {
	const slack, step, sets = 8, 11, 64
	var skip int64
	if size >= sets*cacheLine {
		skip = int64(number * step % sets * cacheLine)
	}
	return make([]byte, skip+size, skip+size+slack)[skip:]
}

// wipe makes all copies of an object undefined. They read as zero, so that runs repeat.
func (t *bindings) wipe(b *binding) {
	if t.journal.isOn() {
		t.journal.beforeWrite(b, 0, int64(len(b.data)))
	}
	clear(b.data)
	arena.Fill(b.shadow, 0xff)
	b.definePadding()
	b.definedUntil = 0
	b.origins = b.origins[:0]
	if buffer := b.object.Buffer; buffer != nil {
		buffer.Reconsider(0)
	}
}

// review decides whether uniform accesses may take the fast path.
func (t *bindings) review(b *binding) {
	b.fastPath = fastPath{}
	hasOneCopy := b.granule == 0 && b.stride == 0
	if !hasOneCopy || b.anyDead || b.released() || b.object.Buffer == nil && !b.defined() {
		return
	}
	load, store := &b.load, &b.store
	if !b.defined() {
		load, store = &b.shadowedLoad, &b.shadowedStore
	}
	if !b.listed {
		b.listed = true
		t.reviewed = append(t.reviewed, b)
	}
	if b.object.Mode != memory.WriteOnly {
		*load = b.size
	}
	if b.object.Mode != memory.ReadOnly && !t.journal.isOn() {
		*store = b.size
	}
}

// forgetFastPaths makes the next uniform access to each object review it.
func (t *bindings) forgetFastPaths() {
	for _, b := range t.reviewed {
		b.fastPath = fastPath{}
		b.listed = false
	}
	t.reviewed = t.reviewed[:0]
}

// logWrites starts the journal's log.
func (t *bindings) logWrites() {
	t.journal.log = map[*byte]byte{}
	t.forgetFastPaths()
}

// frameObject returns the ID of a called function's variable at one depth of calls.
func (t *bindings) frameObject(id int32, depth int) uint64 {
	key := frameVariable{id, int32(depth)}
	if _, known := t.frameObjects[key]; !known {
		found, err := t.launch.objects.frameObject(key, t.launch.batchLanes())
		if err != nil {
			panic(plugins.Abort{Err: err})
		}
		t.frameObjects[key] = found
	}
	return uint64(t.frameObjects[key])
}

// lifetime begins or ends the life of a private variable in the active lanes.
func (t *bindings) lifetime(object *alu.Register, begins bool) {
	for rest := t.alu.Active.Lanes; !rest.Empty(); {
		id, lanes := t.alu.Common(object, &rest)
		rest.Drop(&lanes)
		b := t.get(id)
		if b.object.Space != memory.Private {
			continue
		}
		if begins {
			t.revive(b, &lanes)
		} else {
			b.dead.Join(&lanes)
			b.begun.Drop(&lanes)
		}
		b.anyDead = !b.dead.Empty()
		t.review(b)
	}
}

func (t *bindings) revive(b *binding, lanes *workitem.Lanes) {
	if b.begun.Within(lanes) {
		t.wipe(b)
	} else {
		for lane := range lanes.All() {
			b.eachRun(lane, 0, b.size, func(at, from, to int64) {
				clear(b.data[at:][:to-from])
				if t.alu.Tracking {
					arena.Fill(b.shadow[at:][:to-from], 0xff)
					b.noteUndefined(at, to-from, code.OwnOrigin)
				}
			})
		}
	}
	b.begun.Join(lanes)
	b.dead.Drop(lanes)
}

// resize gives a variable-length array its size, which must be the same in all lanes that have it.
func (t *bindings) resize(site *plugins.Site, object, size *alu.Register) {
	active := &t.alu.Active
	b := t.get(t.alu.Lane(object, active.First))
	bytes, same := t.alu.Common(size, &active.Lanes)
	switch {
	case bytes > lower.MaxVariableSize:
		t.launch.abort(site, fmt.Errorf("%s has %d bytes, past the limit of %d MiB", b.object.Name, bytes, lower.MaxVariableSize>>20))
	case same != active.Lanes || int64(bytes) != b.size && !b.begun.Within(&same):
		t.launch.abort(site, fmt.Errorf("%s has a different size in different work-items, which is not supported", b.object.Name))
	case int64(bytes) != b.size:
		sized := *b.object
		sized.Size = int64(bytes)
		b.object, b.size = &sized, sized.Size
		t.layOutPrivate(b)
	}
}
