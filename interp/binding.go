package interp

import (
	"fmt"
	"unsafe"

	"github.com/oclsim/oclsim/internal/base/arena"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lower"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// A binding is an object as one batch sees it. A global object's bytes are the buffer's own. A
// local object has one copy for each group, end to end. A private one has a copy for each lane,
// interleaved a granule at a time, so that all lanes' copies of one element form a column.
type binding struct {
	// quickLoad and quickStore are the size of the object while a uniform access that is inside it
	// needs no further thought, and otherwise 0.
	quickLoad, quickStore int64
	base                  unsafe.Pointer // of data
	batch                 uint64         // the runner's count of batches when this was set up
	// shadowedLoad and shadowedStore are the same for a buffer whose shadow must be seen to as well.
	shadowedLoad, shadowedStore int64

	object  *plugins.Object
	static  *code.Object // nil for an object that turned up during the run
	address uint64
	size    int64
	granule int64 // of a private object that has several lanes' copies
	stride  int64 // of a local object that has several groups' copies

	data []byte
	// shadow lies like data, with a bit set for each undefined bit. Before definedUntil it is clear.
	shadow       []byte
	definedUntil int
	origins      []code.Origin // for each four bytes, where not the object itself; may be empty

	begun, dead workitem.Lanes // of a private object
	anyDead     bool
	listed      bool // in the runner's reviewed
}

func (r *runner) binding(id uint64) *binding {
	if id < uint64(len(r.bindings)) {
		if b := r.bindings[id]; b != nil && b.batch == r.batches {
			return b
		}
	}
	return r.bind(id)
}

func (r *runner) bind(id uint64) *binding {
	entry, known := r.launch.objects.entry(id)
	if !known { // only a lane that is idle or has an undefined pointer can ask
		return r.binding(0)
	}
	for uint64(len(r.bindings)) <= id {
		r.bindings = append(r.bindings, nil)
	}
	if r.bindings[id] == nil {
		r.bindings[id] = &binding{}
	}
	b, o := r.bindings[id], entry.object
	b.object, b.static, b.address, b.size, b.batch = o, entry.static, entry.address, o.Size, r.batches
	b.granule, b.stride, b.begun, b.dead, b.anyDead = 0, 0, workitem.Lanes{}, workitem.Lanes{}, false
	switch {
	case o.Buffer != nil:
		b.data, b.shadow, b.definedUntil = o.Buffer.Bytes(), entry.shadow, 0
	case o.Null || o.Space == memory.Constant:
		b.data, b.shadow, b.size = nil, nil, 0
	case o.Space == memory.Local:
		if r.batch.Groups > 1 {
			b.stride = b.size
		}
		r.reserve(b, b.size*int64(r.batch.Groups))
		r.wipe(b)
	default:
		r.layOutPrivate(b)
	}
	b.base = unsafe.Pointer(unsafe.SliceData(b.data))
	r.review(b)
	return b
}

func (r *runner) layOutPrivate(b *binding) {
	granule := b.static.Granule
	if r.batch.Lanes > 1 {
		b.granule = granule
	}
	r.reserve(b, (b.size+granule-1)/granule*granule*int64(r.batch.Lanes))
}

// reserve gives a local or private object its bytes, whatever they hold.
func (r *runner) reserve(b *binding, size int64) {
	if size > maxBatchMemory {
		panic(stop{fmt.Errorf("%v: %s needs %d bytes for one work-group, past the limit of %d MiB", b.object.Place, b.object.Name, size, maxBatchMemory>>20)})
	}
	if int64(cap(b.data)) < size || b.data == nil {
		b.data, b.shadow = make([]byte, size, size+8), nil
	}
	if b.data = b.data[:size]; r.tracking {
		if b.shadow == nil {
			b.shadow = make([]byte, cap(b.data))
		}
		b.shadow = b.shadow[:size]
	}
	b.definedUntil, b.origins = 0, b.origins[:0]
}

// wipe makes all copies of an object undefined. They read as zero, so that runs repeat.
func (r *runner) wipe(b *binding) {
	if r.journaling() {
		r.beforeWrite(b, 0, int64(len(b.data)))
	}
	clear(b.data)
	arena.Fill(b.shadow, 0xff)
	b.definedUntil, b.origins = 0, b.origins[:0]
	if buffer := b.object.Buffer; buffer != nil {
		buffer.Reconsider(0)
	}
}

// defined reports whether the object is known to have no undefined bit.
func (b *binding) defined() bool {
	if b.definedUntil < len(b.shadow) && b.shadow[b.definedUntil] == 0 && b.object.Buffer == nil {
		b.definedUntil += arena.FirstSet(b.shadow[b.definedUntil:])
	}
	return b.definedUntil >= len(b.shadow)
}

// review decides whether uniform accesses may take the quick way.
func (r *runner) review(b *binding) {
	b.quickLoad, b.quickStore, b.shadowedLoad, b.shadowedStore = 0, 0, 0, 0
	if buffer := b.object.Buffer; b.granule != 0 || b.stride != 0 || b.anyDead || buffer == nil && !b.defined() || buffer != nil && buffer.Released() {
		return
	}
	load, store := &b.quickLoad, &b.quickStore
	if !b.defined() {
		load, store = &b.shadowedLoad, &b.shadowedStore
	}
	if !b.listed {
		b.listed, r.reviewed = true, append(r.reviewed, b)
	}
	if b.object.Mode != memory.WriteOnly {
		*load = b.size
	}
	if b.object.Mode != memory.ReadOnly && !r.journaling() {
		*store = b.size
	}
}

// forgetQuickWays makes the next uniform access to each object review it.
func (r *runner) forgetQuickWays() {
	for _, b := range r.reviewed {
		b.quickLoad, b.quickStore, b.shadowedLoad, b.shadowedStore, b.listed = 0, 0, 0, 0, false
	}
	r.reviewed = r.reviewed[:0]
}

// physical returns where a lane's byte at an offset lies in data, and how many follow it there.
func (r *runner) physical(b *binding, lane int, offset int64) (at, run int64) {
	if g := b.granule; g != 0 {
		inside := offset & (g - 1)
		return (offset-inside)*int64(r.batch.Lanes) + int64(lane)*g + inside, g - inside
	}
	return offset + b.stride*int64(r.batch.GroupOf(lane)), b.size - offset
}

// eachRun calls visit with each piece of a lane's bytes: where it lies, and its span in those bytes.
func (r *runner) eachRun(b *binding, lane int, offset, size int64, visit func(at, from, to int64)) {
	for done := int64(0); done < size; {
		at, run := r.physical(b, lane, offset+done)
		run = min(run, size-done)
		visit(at, done, done+run)
		done += run
	}
}

// originAt returns where the undefined bits at a place in data came from.
func (b *binding) originAt(at int64) code.Origin {
	if len(b.origins) > 0 && b.origins[at/4] != 0 {
		return b.origins[at/4]
	}
	return code.Origin(b.object.ID)
}

// keepsUndefined reports whether undefined bits may be copied into the object.
func (b *binding) keepsUndefined() bool {
	return b.object.Buffer == nil || b.object.Space == memory.Private && b.shadow != nil
}

// taint notes that undefined bits are stored at a place in the data of a local or private object.
func (b *binding) taint(at, size int64, origin code.Origin) {
	if len(b.origins) == 0 {
		b.origins = append(b.origins, make([]code.Origin, len(b.data)/4+1)...)
	}
	for i := at / 4; i <= (at+size-1)/4; i++ {
		b.origins[i] = origin
	}
	if buffer := b.object.Buffer; buffer != nil {
		buffer.Reconsider(at)
	}
	b.definedUntil, b.quickLoad, b.quickStore = min(b.definedUntil, int(at)), 0, 0
}

// lifetime begins or ends the life of a private variable in the active lanes.
func (r *runner) lifetime(object *register, begins bool) {
	for rest := r.active.Lanes; !rest.Empty(); {
		id, lanes := r.common(object, &rest)
		rest.Drop(&lanes)
		b := r.binding(id)
		if b.object.Space != memory.Private {
			continue
		}
		if begins {
			r.revive(b, &lanes)
		} else {
			b.dead.Join(&lanes)
			b.begun.Drop(&lanes)
		}
		b.anyDead = !b.dead.Empty()
		r.review(b)
	}
}

func (r *runner) revive(b *binding, lanes *workitem.Lanes) {
	if b.begun.Within(lanes) {
		r.wipe(b)
	} else {
		for lane := range lanes.All() {
			r.eachRun(b, lane, 0, b.size, func(at, from, to int64) {
				if clear(b.data[at : at+to-from]); r.tracking {
					arena.Fill(b.shadow[at:at+to-from], 0xff)
					b.taint(at, to-from, 0)
				}
			})
		}
	}
	b.begun.Join(lanes)
	b.dead.Drop(lanes)
}

// resize gives a variable-length array its size, which must be the same in all lanes that have it.
func (r *runner) resize(d *code.Detail, object, size *register) {
	b := r.binding(r.lane(object, r.active.first))
	bytes, same := r.common(size, &r.active.Lanes)
	r.use(plugins.UseAddress, d.Site, &r.active.Lanes, size)
	switch {
	case bytes > lower.MaxVariableSize:
		r.abort(d.Site, fmt.Errorf("%s has %d bytes, past the limit of %d MiB", b.object.Name, bytes, lower.MaxVariableSize>>20))
	case same != r.active.Lanes || int64(bytes) != b.size && !b.begun.Within(&same):
		r.abort(d.Site, fmt.Errorf("%s has a different size in different work-items, which is not supported", b.object.Name))
	case int64(bytes) != b.size:
		sized := *b.object
		sized.Size = int64(bytes)
		b.object, b.size = &sized, sized.Size
		r.layOutPrivate(b)
		b.base = unsafe.Pointer(unsafe.SliceData(b.data))
	}
}
