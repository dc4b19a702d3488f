package cuda

import (
	"math"

	"github.com/oclsim/oclsim/internal/host/cuda/cu"
	"github.com/oclsim/oclsim/memory"
)

type channel struct {
	kind cu.ChannelFormatKind
	bits int32
}

// channelTypes has each channel's type when it is read as it is and, if it can be, as a fraction.
var channelTypes = map[channel]struct{ element, normalized memory.ChannelType }{
	{cu.ChannelFormatKindSigned, 8}:    {memory.SignedInt8, memory.SnormInt8},
	{cu.ChannelFormatKindSigned, 16}:   {memory.SignedInt16, memory.SnormInt16},
	{cu.ChannelFormatKindSigned, 32}:   {element: memory.SignedInt32},
	{cu.ChannelFormatKindUnsigned, 8}:  {memory.UnsignedInt8, memory.UnormInt8},
	{cu.ChannelFormatKindUnsigned, 16}: {memory.UnsignedInt16, memory.UnormInt16},
	{cu.ChannelFormatKindUnsigned, 32}: {element: memory.UnsignedInt32},
	{cu.ChannelFormatKindFloat, 16}:    {element: memory.HalfFloat},
	{cu.ChannelFormatKindFloat, 32}:    {element: memory.Float},
}

var channelOrders = map[uint64]memory.ChannelOrder{1: memory.OrderR, 2: memory.OrderRG, 4: memory.OrderRGBA}

// sampledFormat returns the format that gives a kernel the values that it asks for.
func sampledFormat(stored cu.ChannelFormatDesc, how *cu.TextureDesc) memory.Format {
	types, known := channelTypes[channel{stored.F, stored.X}]
	if !known {
		unsupported("a texture whose channels are not plain integers or floats")
	}
	format := memory.Format{Order: channelOrders[8*texelSize(stored)/uint64(stored.X)], Type: types.element}
	asFraction := how.ReadMode == cu.ReadModeNormalizedFloat
	if asFraction && types.normalized != 0 {
		format.Type = types.normalized
	}
	isLinear := how.FilterMode == cu.FilterModeLinear
	require(!isLinear || !format.Layout().Encoding.IsInteger(), cu.ErrorInvalidFilterSetting, "integers cannot be filtered linearly")
	require(!asFraction || types.normalized != 0, cu.ErrorInvalidNormSetting, "only integers of 8 or 16 bits can be read as fractions")
	if how.SRGB != 0 && format.Type == memory.UnormInt8 {
		if format.Order != memory.OrderRGBA {
			unsupported("an sRGB texture of fewer than four channels")
		}
		format.Order = memory.OrderSRGBA
	}
	return format
}

var addressModes = map[cu.TextureAddressMode]memory.Sampler{
	cu.AddressModeWrap: memory.AddressRepeat, cu.AddressModeClamp: memory.AddressClampToEdge,
	cu.AddressModeMirror: memory.AddressMirroredRepeat, cu.AddressModeBorder: memory.AddressClamp,
}

func newSampling(how *cu.TextureDesc, source *texels, format memory.Format) *memory.Texture {
	if how.MaxAnisotropy > 1 && len(source.levels) > 1 {
		unsupported("anisotropic filtering")
	}
	t := &memory.Texture{
		Border:      borderColor(how.BorderColor, format.Layout()),
		BlendLevels: how.MipmapFilterMode == cu.FilterModeLinear && !format.Layout().Encoding.IsInteger(),
		LevelBias:   how.MipmapLevelBias, MinLevel: how.MinMipmapLevelClamp, MaxLevel: how.MaxMipmapLevelClamp,
	}
	for axis, mode := range how.AddressMode {
		t.Samplers[axis] = axisSampler(how, mode, source)
	}
	return t
}

func axisSampler(how *cu.TextureDesc, mode cu.TextureAddressMode, source *texels) memory.Sampler {
	isNormalized := how.NormalizedCoords != 0 || source.alwaysNormalized
	isLinear := how.FilterMode == cu.FilterModeLinear
	isSeamless := source.isCube && how.SeamlessCubemap != 0
	s, known := addressModes[mode]
	switch {
	case isSeamless && isLinear:
		s = memory.AddressNone
	case isSeamless || !known || !isNormalized && mode != cu.AddressModeBorder: // only normalised coordinates repeat
		s = memory.AddressClampToEdge
	}
	if isNormalized {
		s |= memory.NormalizedCoords
	}
	if isLinear {
		return s | memory.FilterLinear
	}
	return s | memory.FilterNearest
}

// borderColor returns a colour as a texel would hold it. Integers take the floats' low bits.
func borderColor(given [4]float32, layout memory.Layout) (color memory.Color) {
	const lostByHalf = 1<<13 - 1
	for i, x := range given {
		color[i] = math.Float32bits(x)
		spare := 32 - layout.Components[i].Bits
		switch layout.Encoding {
		case memory.EncodingSigned:
			color[i] = uint32(int32(color[i]) << spare >> spare)
		case memory.EncodingUnsigned:
			color[i] = color[i] << spare >> spare
		case memory.EncodingHalf:
			color[i] &^= lostByHalf
		}
	}
	texel := make([]byte, layout.Size)
	layout.Encode(texel, color)
	color = layout.Decode(texel)
	clear(color[layout.Size*8/layout.Components[0].Bits:])
	return color
}
