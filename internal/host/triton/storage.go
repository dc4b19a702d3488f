package triton

import (
	"fmt"
	"slices"

	"github.com/oclsim/oclsim/internal/device"
	"github.com/oclsim/oclsim/internal/host/command"
	"github.com/oclsim/oclsim/internal/host/hostptr"
	"github.com/oclsim/oclsim/internal/host/queue"
	"github.com/oclsim/oclsim/interp"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
)

// PyTorch owns all memory, and frees it without a word. So each launch lists the storages that are
// alive, and between launches only the bytes of the tensor that a request names may be touched.
//
// A storage is an object at its own address, which a pointer that Python has put in a tensor leads to.
// An argument is the part of that which its tensor spans, so views have their own bounds, and alias.

// A storageID is a storage as Python describes it. A resize changes all but the serial.
type storageID struct {
	Serial        int64
	Address, Size uint64
}

func (id storageID) String() string { return fmt.Sprintf("the tensor at %#x", id.Address) }

func (id storageID) overlaps(other storageID) bool {
	return id.Address < other.Address+other.Size && other.Address < id.Address+id.Size
}

type storage struct {
	storageID
	root  *memory.Object
	parts device.Parts
}

// storages holds those that Python has told of.
type storages struct {
	context   *command.Context
	addresses *memory.Map
	bySerial  map[int64]*storage
}

func (ss *storages) find(id storageID) (*storage, error) {
	if s := ss.bySerial[id.Serial]; s != nil {
		if s.storageID == id {
			return s, nil
		}
		ss.remove(s)
	}
	if id.Size > memory.MaxObjectSize {
		return nil, fmt.Errorf("a tensor of %d bytes is past the limit of %d GiB", id.Size, memory.MaxObjectSize>>30)
	}
	if id.Address == 0 && id.Size > 0 {
		return nil, fmt.Errorf("a tensor of %d bytes has no memory, as on the device meta", id.Size)
	}
	s := &storage{storageID: id, root: memory.Wrap(hostptr.Address(id.Address).Bytes(id.Size))}
	s.root.HostAddress = id.Address
	s.root.Name = id.String()
	ss.context.Add(s.root, id)
	ss.context.Expose(s.root, command.Observed)
	ss.bySerial[id.Serial] = s
	return s, nil
}

func (ss *storages) remove(s *storage) {
	ss.context.Remove(s.root)
	s.parts.Release()
	s.root.Release()
	delete(ss.bySerial, s.Serial)
}

// keepOnly forgets the storages that are gone, and lets stored pointers reach the others.
func (ss *storages) keepOnly(alive []storageID) error {
	isAlive := map[storageID]bool{}
	for _, id := range alive {
		isAlive[id] = true
	}
	for _, s := range ss.bySerial {
		if !isAlive[s.storageID] {
			ss.remove(s)
		}
	}
	for _, id := range alive {
		if id.Address == 0 || id.Size > memory.MaxObjectSize { // it is refused if it is an argument
			continue
		}
		s, err := ss.find(id)
		if err != nil {
			return err
		}
		if _, err := ss.addresses.Place(s.root, 64); err != nil {
			return err
		}
	}
	return nil
}

// withUndefinedStores returns the serials of those in which kernels may have left undefined bits.
func (ss *storages) withUndefinedStores() (serials []int64) {
	for serial, s := range ss.bySerial {
		if device.MayHoldUndefinedStores(s.root) {
			serials = append(serials, serial)
		}
	}
	slices.Sort(serials)
	return serials
}

// locate returns the storage of a tensor that lies in it.
func (ss *storages) locate(t tensor) (*storage, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	return ss.find(t.Storage)
}

func (ss *storages) argument(t tensor) (interp.Arg, error) {
	s, err := ss.locate(t)
	if err != nil {
		return interp.Arg{}, err
	}
	arg := interp.Arg{Object: s.root, Shape: &plugins.Shape{Sizes: t.Sizes, Strides: t.Strides, ElementSize: t.ElementSize}}
	if bytes := t.span(); bytes.size != s.root.Size() {
		arg.Object = s.parts.Of(s.root, bytes.offset, bytes.size)
	}
	return arg, nil
}

// pointer returns the argument for a bare address.
func (ss *storages) pointer(address uint64) interp.Arg {
	object, base := ss.addresses.Find(address)
	return interp.Arg{Object: object, Offset: int64(address - base)}
}

// allocate is for a storage that nothing has written.
func (r *Runtime) allocate(q accessRequest) (reply, error) {
	for _, old := range r.storages.bySerial {
		if old.overlaps(q.Tensor.Storage) { // and so it has been freed
			r.storages.remove(old)
		}
	}
	s, err := r.storages.locate(q.Tensor)
	if err != nil || s.Size == 0 {
		return reply{}, err
	}
	if err := s.root.Undefine(); err != nil {
		return reply{}, err
	}
	r.context.Expose(s.root, command.Observed) // again, now that there are bytes to poison
	return reply{}, nil
}

// read reports the undefined bits that kernels have stored among a tensor's elements.
func (r *Runtime) read(q accessRequest) (reply, error) {
	s, err := r.storages.locate(q.Tensor)
	if err != nil {
		return reply{}, err
	}
	return reply{}, r.do("PyTorch", q.Origin, func(e *queue.Event) error {
		for elements := range q.Tensor.regions(s.root) {
			r.context.ReachHost(e, elements)
		}
		return nil
	})
}

func (r *Runtime) write(q accessRequest) (reply, error) {
	s, err := r.storages.locate(q.Tensor)
	if err != nil {
		return reply{}, err
	}
	for elements := range q.Tensor.regions(s.root) {
		elements.Define()
	}
	return reply{}, nil
}
