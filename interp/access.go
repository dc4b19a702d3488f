package interp

import (
	"unsafe"

	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/interp/internal/lanes"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// An access is first tried for all lanes at once: one object, one check of the range of offsets.
// Only if that fails does the checker look at each lane. Either way the lanes that go on have a
// reach, and a route carries their values.

// accessUnit runs loads, stores and atomics.
type accessUnit struct {
	launch    *launch
	alu       *alu.Unit
	bindings  *bindings
	events    *notifier
	awaitTurn func()

	reach    reach
	route    route
	checks   checker
	stores   undefinedStores
	activity activity

	// The access being carried out:
	regs    []alu.Register
	binding *binding
	set     *alu.LaneSet

	part               alu.LaneSet
	failed             workitem.Lanes // of a compare-and-swap
	loaded, shadowBits []alu.Register // by class
	pair               alu.Register   // two parts, as one
}

func (m *accessUnit) init(unit *alu.Unit, bindings *bindings, events *notifier, awaitTurn func()) {
	*m = accessUnit{
		alu: unit, bindings: bindings, events: events, awaitTurn: awaitTurn,
		reach:      reach{alu: unit},
		route:      route{alu: unit, reach: &m.reach},
		checks:     checker{alu: unit, events: events},
		stores:     undefinedStores{bindings: bindings, events: events},
		pair:       alu.Register{Class: lanes.W64},
		loaded:     alu.NewRegisters(lanes.Bool, lanes.W32, lanes.W64),
		shadowBits: alu.NewRegisters(lanes.Bool, lanes.W32, lanes.W64),
	}
}

func (m *accessUnit) access(f *frame, in *code.Instr, d *code.AccessDetail) {
	m.regs = f.regs
	m.events.visit(d.Site)
	if d.Site.Volatile {
		m.activity.polled = true
		m.activity.peeked = m.activity.peeked || d.Site.Reads
	}
	if id, isOne := m.oneObject(f, d); isOne {
		b, active := m.bindings.get(id), &m.alu.Active
		if permits(b, d.Site, &active.Lanes) && m.reach.locate(f.regs, d, active, b, m.events.wants(d.Site)) {
			m.perform(in, d, b, active)
			return
		}
	}
	m.accessByParts(in, d)
}

// oneObject returns the object of an access, if that is the same in all lanes and no address is undefined.
func (m *accessUnit) oneObject(f *frame, d *code.AccessDetail) (id uint64, ok bool) {
	object := &f.regs[d.Object]
	all := object.Flags
	for i := range d.Terms {
		all |= f.regs[d.Terms[i].Reg].Flags & alu.Undefined
	}
	if all != alu.Varying {
		return object.Bits, all == 0
	}
	id, same := m.alu.Common(object, &m.alu.Active.Lanes)
	if same != m.alu.Active.Lanes {
		return 0, false
	}
	if len(f.parked) == 0 { // lanes that wait further on may point elsewhere
		object.SetUniform(id)
	}
	return id, true
}

// accessByParts takes the objects one by one, and leaves zero in the results of lanes that fail.
func (m *accessUnit) accessByParts(in *code.Instr, d *code.AccessDetail) {
	regs, active := m.regs, &m.alu.Active.Lanes
	clearResults(regs, d.Results)
	object := &regs[d.Object]
	address := []*alu.Register{object}
	for _, t := range d.Terms {
		address = append(address, &regs[t.Reg])
	}
	excused := m.events.use(plugins.UseAddress, d.Site, active, address...)
	set := &m.part
	for rest := *active; !rest.Empty(); {
		id, lanes := m.alu.Common(object, &rest)
		rest.Drop(&lanes)
		b := m.bindings.get(id)
		set.Set(&lanes)
		if permits(b, d.Site, &lanes) && m.reach.locate(regs, d, set, b, true) {
			m.perform(in, d, b, set)
			continue
		}
		if atomic, ok := in.Detail.(*code.AtomicDetail); ok && atomic.Widened && permits(b, d.Site, &lanes) {
			m.updateTail(atomic, b, &lanes)
		}
		for good := m.checks.sort(regs, d, b, lanes, excused); !good.Empty(); good.Drop(&set.Lanes) {
			m.reach.gather(m.checks.offsets(), &good, set)
			m.perform(in, d, b, set)
		}
	}
}

func clearResults(regs []alu.Register, results []code.Reg) {
	for _, result := range results {
		if result != code.NoReg {
			regs[result].SetUniform(0)
		}
	}
}

// perform makes the reach take effect.
func (m *accessUnit) perform(in *code.Instr, d *code.AccessDetail, b *binding, set *alu.LaneSet) {
	m.binding, m.set = b, set
	if d.Site.RelaxedIn != 0 && m.launch.takesTurns && b.object.Buffer != nil {
		m.awaitTurn()
	}
	if t := m.launch.trial; t != nil && (d.Site.Atomic || d.Site.Volatile) {
		t.beforeSignal(b.object.Buffer)
	}
	switch in.Op {
	case code.Load:
		m.load(d)
	case code.Store:
		m.store(d)
	default:
		m.atomic(in.Detail.(*code.AtomicDetail))
	}
}

// isPartial reports whether other lanes have results that the access must leave alone.
func (m *accessUnit) isPartial() bool { return m.set == &m.part }

// describe returns the event for some lanes of the access.
func (m *accessUnit) describe(d *code.AccessDetail, lanes *workitem.Lanes) *plugins.Access {
	event := m.events.newAccess(d.Site, lanes, m.binding.object)
	event.Read, event.Write = d.Site.Reads, d.Site.Writes
	m.reach.describe(event, d.Size)
	return event
}

func (m *accessUnit) load(d *code.AccessDetail) {
	b, set := m.binding, m.set
	if m.events.wants(d.Site) {
		m.events.access(m.describe(d, &set.Lanes))
	}
	m.route.plan(d, b, set)
	mayBeUndefined := m.alu.Tracking && !b.defined()
	for i, result := range d.Results {
		if result == code.NoReg {
			continue
		}
		part, final := &d.Parts[i], &m.regs[result]
		dst := final
		if m.isPartial() {
			dst = &m.loaded[final.Class]
		}
		m.route.fetch(dst, b.data, part)
		if mayBeUndefined {
			m.loadShadow(dst, part)
		}
		if m.isPartial() {
			m.alu.Blend(final, dst, set)
		}
	}
	if m.route.way == oneAddress && b.load == 0 {
		m.bindings.review(b)
	}
}

// fetchShadow reads a part's undefined bits, and returns their extremes.
func (m *accessUnit) fetchShadow(bits *alu.Register, part *code.Part) (least, most int64) {
	m.route.fetch(bits, m.binding.shadow, part)
	if bits.IsUniform() {
		return int64(bits.Bits), int64(bits.Bits)
	}
	return m.set.Extremes(bits.Class, m.alu.Materialise(bits))
}

func (m *accessUnit) loadShadow(dst *alu.Register, part *code.Part) {
	u, b := m.alu, m.binding
	bits := &m.shadowBits[dst.Class]
	least, most := m.fetchShadow(bits, part)
	if least|most == 0 {
		return
	}
	u.BeginShadow()
	padding := paddingOf(b.object, part.Size)
	if least == most && b.hasOneOrigin() && padding.isNone() {
		u.AddAllUndefined(&m.set.Lanes, alu.UndefinedBits{Bits: uint64(least) & bits.Class.Mask(), Origin: code.Origin(b.object.ID)})
	} else {
		for lane := range m.set.All() {
			if undefined := u.Lane(bits, lane); undefined != 0 {
				offset := m.reach.offset(lane) + part.Offset
				u.AddUndefined(lane, m.bindings.withOrigin(b, lane, offset, undefined&^padding.at(offset)))
			}
		}
	}
	u.AttachShadow(dst)
}

func (m *accessUnit) store(d *code.AccessDetail) {
	b, set := m.binding, m.set
	if m.events.wants(d.Site) {
		event := m.describe(d, &set.Lanes)
		for i, part := range d.Parts {
			event.Values = append(event.Values, m.describeValue(&m.regs[d.Stored[i]], part))
		}
		m.events.access(event)
	}
	if journal := &m.bindings.journal; journal.isOn() {
		journal.beforeStore(b, &m.reach, d.Size, set)
	}
	if len(d.Parts) > 1 { // now, since materialising many would push the route's offsets out of the patterns
		for _, value := range d.Stored {
			if x := &m.regs[value]; x.Flags&alu.Affine != 0 {
				m.alu.Materialise(x)
			}
		}
	}
	m.route.plan(d, b, set)
	for i := 0; i < len(d.Parts); i++ {
		part, src := &d.Parts[i], &m.regs[d.Stored[i]]
		if pair, ok := m.route.pairAt(d.Parts[i:]); ok && !src.HasShadow() && !m.regs[d.Stored[i+1]].HasShadow() {
			i++
			m.alu.Op(lanes.Pack, &m.pair, src, &m.regs[d.Stored[i]], &m.alu.Zero)
			part, src = &pair, &m.pair
		}
		m.route.deposit(src, b.data, part)
		if b.mayBeUndefined() {
			zero := &m.shadowBits[src.Class]
			zero.SetUniform(0)
			m.route.deposit(zero, b.shadow, part)
		}
		if src.HasShadow() {
			m.storeShadow(d.Site, src, part)
		}
	}
	if m.route.way == oneAddress && b.store == 0 {
		m.bindings.review(b)
	}
}

// describeValue describes a stored register to plugins.
func (m *accessUnit) describeValue(x *alu.Register, part code.Part) plugins.Part {
	if x.IsUniform() {
		return plugins.Part{Offset: part.Offset, Size: part.Size, Data: alu.Bytes(unsafe.Pointer(&x.Bits), 0, 8)}
	}
	step := int(x.Class.ChunkBytes()) / lanes.Chunk
	return plugins.Part{Offset: part.Offset, Size: part.Size, Data: alu.Bytes(m.alu.Materialise(x), 0, step*m.alu.Batch.Lanes), Step: step}
}

// storeShadow records the undefined bits of a stored value.
func (m *accessUnit) storeShadow(site *plugins.Site, src *alu.Register, part *code.Part) {
	b := m.binding
	concerned, _ := alu.UndefinedLanes(&m.set.Lanes, src)
	padding := paddingOf(b.object, part.Size)
	for lane := range concerned.All() {
		offset, undefined := m.reach.offset(lane)+part.Offset, src.Undefined(lane)
		undefined.Bits &= scalarMask(part.Size) &^ padding.at(offset)
		m.writeUndefined(undefinedStore{undefined, lane, offset, part.Size}, part.Kept)
	}
	m.stores.commit(site, b)
}

// writeUndefined is undefinedStores.write for any object.
func (m *accessUnit) writeUndefined(store undefinedStore, kept uint64) {
	if b := m.binding; b.isGlobal() {
		m.stores.write(b, store, kept)
	} else if store.Bits != 0 {
		m.bindings.addShadow(b)
		b.writeUndefined(store.lane, store.offset, store.size, store.UndefinedBits)
	}
}
