package cuda

import "github.com/oclsim/oclsim/internal/host/cuda/cu"

// A userObject is something of the host's that graphs keep alive.
type userObject struct {
	references uint32
	destroy    func()
}

func (o *userObject) release(count uint32) {
	requireValue(count <= o.references, "the user object has fewer references")
	o.references -= count
	if o.references == 0 {
		o.destroy()
	}
}

func (g *graph) retainObjectsOf(other *graph) {
	for object, count := range other.userObjects {
		object.references += count
		g.userObjects[object] += count
	}
}

func (a *API) userObject(h cu.Handle, count uint32) *userObject {
	requireValue(count > 0, "the count is 0")
	return a.context().graphs.userObjects.get(h)
}

// UserObjectCreate is cudaUserObjectCreate.
func (a *API) UserObjectCreate(created *cu.Handle, pointer, destructor cu.Address, count, flags uint32) {
	r, objects := a.rt, a.context().graphs.userObjects
	requireValue(count > 0 && destructor != 0, "the count is 0, or the destructor is NULL")
	requireValue(flags == uint32(cu.UserObjectNoDestructorSync), "the flags are not UserObjectNoDestructorSync")
	object := &userObject{references: count}
	h := objects.add(object)
	object.destroy = func() {
		objects.take(h)
		r.commands.Later(func() { r.config.Invoke(destructor, [3]uintptr{uintptr(pointer)}) })
	}
	store(created, h)
}

// UserObjectRetain is cudaUserObjectRetain.
func (a *API) UserObjectRetain(h cu.Handle, count uint32) { a.userObject(h, count).references += count }

// UserObjectRelease is cudaUserObjectRelease.
func (a *API) UserObjectRelease(h cu.Handle, count uint32) { a.userObject(h, count).release(count) }

// GraphRetainUserObject is cudaGraphRetainUserObject.
func (a *API) GraphRetainUserObject(g, h cu.Handle, count, flags uint32) {
	requireFlags(flags, uint32(cu.GraphUserObjectMove))
	object := a.userObject(h, count)
	a.graph(g).userObjects[object] += count
	if flags == 0 {
		object.references += count
	}
}

// GraphReleaseUserObject is cudaGraphReleaseUserObject.
func (a *API) GraphReleaseUserObject(g, h cu.Handle, count uint32) {
	object, held := a.userObject(h, count), a.graph(g).userObjects
	requireValue(count <= held[object], "the graph has fewer references to the user object")
	held[object] -= count
	if held[object] == 0 {
		delete(held, object)
	}
	object.release(count)
}
