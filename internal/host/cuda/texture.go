package cuda

// A texture or a surface object is a view of memory that some allocation owns: a part of its object,
// which is an image. The handle is the view's address, by which the engine finds it.

import (
	"fmt"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/memory"
)

// A texture is what a texture or a surface object was made from, and a view for each level.
type texture struct {
	resource cu.ResourceDesc
	sampling cu.TextureDesc
	view     cu.ResourceViewDesc
	levels   []*memory.Object
}

// textures holds the live texture objects, or surface objects.
type textures struct {
	table[texture]
	made int
}

func newTextures(r *Runtime, noun string) *textures {
	return &textures{table: newTable[texture](r, noun, cu.ErrorInvalidValue)}
}

// create makes the views of a texture, and returns its handle. For a surface, sampling is nil.
func (all *textures) create(r *Runtime, t *texture, levels []level, sampling *memory.Texture) uint64 {
	all.made++
	var addresses []uint64
	for i, l := range levels {
		view := l.object.Part(l.offset, min(l.image.Size(), l.object.Size()-l.offset))
		view.Image = &l.image
		view.Name = fmt.Sprint(all.noun, " ", all.made)
		if len(levels) > 1 {
			view.Name = fmt.Sprintf("level %d of %s", i, view.Name)
		}
		address, err := r.addresses.Place(view, 64)
		must(err, cu.ErrorMemoryAllocation)
		addresses = append(addresses, address)
		t.levels = append(t.levels, view)
	}
	if sampling != nil {
		sampling.Levels = addresses
		for _, view := range t.levels {
			view.Mode = memory.ReadOnly
			view.Image.Texture = sampling
		}
	}
	all.live[cu.Handle(addresses[0])] = t
	return addresses[0]
}

// destroy lets the commands that have been issued go on using the object, as they can on a GPU.
func (all *textures) destroy(c *context, handle uint64) {
	if handle == 0 {
		return
	}
	t := all.take(cu.Handle(handle))
	for _, e := range c.streams.lastOfEach() {
		if e != nil {
			c.rt.commands.Wait(e)
		}
	}
	c.rt.commands.AfterRunning(func() {
		for _, view := range t.levels {
			view.Release()
		}
	})
}

// CreateTextureObject is cudaCreateTextureObject.
func (a *API) CreateTextureObject(created *uint64, resource *cu.ResourceDesc, sampling *cu.TextureDesc, view *cu.ResourceViewDesc) {
	c := a.context()
	require(sampling != nil, cu.ErrorInvalidResourceHandle, "the texture's description is NULL")
	t := &texture{resource: *deref(resource), sampling: *sampling}
	source := c.texelsOf(resource)
	if view != nil {
		t.view = *view
		requireValue(source.isArray, "only an array can have a view")
		source.narrow(view)
	}
	format := sampledFormat(source.format, sampling)
	*deref(created) = c.textures.create(a.rt, t, source.levelsAs(format), newSampling(sampling, source, format))
}

// CreateSurfaceObject is cudaCreateSurfaceObject.
func (a *API) CreateSurfaceObject(created *uint64, resource *cu.ResourceDesc) {
	c := a.context()
	requireValue(deref(resource).ResType == cu.ResourceTypeArray, "a surface's resource must be an array")
	source := c.texelsOf(resource)
	levels := source.levelsAs(sampledFormat(source.format, &cu.TextureDesc{}))
	*deref(created) = c.surfaces.create(a.rt, &texture{resource: *resource}, levels, nil)
}

// DestroyTextureObject is cudaDestroyTextureObject.
func (a *API) DestroyTextureObject(handle uint64) { a.context().textures.destroy(a.context(), handle) }

// DestroySurfaceObject is cudaDestroySurfaceObject.
func (a *API) DestroySurfaceObject(handle uint64) { a.context().surfaces.destroy(a.context(), handle) }

// GetTextureObjectResourceDesc is cudaGetTextureObjectResourceDesc.
func (a *API) GetTextureObjectResourceDesc(resource *cu.ResourceDesc, handle uint64) {
	store(resource, a.context().textures.get(cu.Handle(handle)).resource)
}

// GetTextureObjectTextureDesc is cudaGetTextureObjectTextureDesc.
func (a *API) GetTextureObjectTextureDesc(sampling *cu.TextureDesc, handle uint64) {
	store(sampling, a.context().textures.get(cu.Handle(handle)).sampling)
}

// GetTextureObjectResourceViewDesc is cudaGetTextureObjectResourceViewDesc.
func (a *API) GetTextureObjectResourceViewDesc(view *cu.ResourceViewDesc, handle uint64) {
	store(view, a.context().textures.get(cu.Handle(handle)).view)
}

// GetSurfaceObjectResourceDesc is cudaGetSurfaceObjectResourceDesc.
func (a *API) GetSurfaceObjectResourceDesc(resource *cu.ResourceDesc, handle uint64) {
	store(resource, a.context().surfaces.get(cu.Handle(handle)).resource)
}
