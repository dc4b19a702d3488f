package memory

// Texture is how CUDA's and HIP's texture functions sample an image. A kernel knows a texture by the
// address of the object that holds its first level.
type Texture struct {
	// Samplers has one for each axis, and they differ only in addressing. With AddressNone, a filter
	// reaches over the edge of a cube's face into the next.
	Samplers [3]Sampler
	Border   Color

	// Levels has the address of each level of a mipmap, the finest first.
	Levels      []uint64
	BlendLevels bool
	// A level of detail is moved by the bias, and then kept within the limits.
	LevelBias, MinLevel, MaxLevel float32
}
