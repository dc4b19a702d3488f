package launch

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/oclsim/oclsim/internal/launch/npy"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/program"
)

// isFormat reports whether a word is meant as a format, such as "rgba/unorm_int8".
func isFormat(word string) bool {
	order, _, found := strings.Cut(word, "/")
	if !found || strings.Contains(word, ".") {
		return false
	}
	_, err := memory.ParseChannelOrder(order)
	return err == nil
}

func parseFormat(text string) (memory.Format, error) {
	orderName, typeName, found := strings.Cut(text, "/")
	if !found {
		return memory.Format{}, fmt.Errorf("a format is ORDER/TYPE, such as rgba/unorm_int8 or r/float, not %q", text)
	}
	order, orderErr := memory.ParseChannelOrder(orderName)
	channelType, typeErr := memory.ParseChannelType(typeName)
	return memory.Format{Order: order, Type: channelType}, cmp.Or(orderErr, typeErr)
}

// extentsOf points at the extents that an image's kind has, width first.
func extentsOf(i *memory.Image) []*int {
	extents := []*int{&i.Width, &i.Height, &i.Depth}[:i.Kind.Dimensions()]
	if i.Kind.IsArray() {
		return append(extents, &i.Layers)
	}
	return extents
}

// buildImage makes an image. Whatever Data leaves out of its format and extents comes from its file.
func (j *Job) buildImage(b *buffer, param *program.Param) error {
	if b.Type != "" || b.InBytes {
		return errors.New("an image has a format and extents, not a type or a size in bytes: " +
			"give it as a flag, such as -a NAME=rgba/float:zeros:64x64")
	}
	image := &memory.Image{Kind: param.Image, RowPitch: b.RowPitch, SlicePitch: b.SlicePitch}
	extents := extentsOf(image)
	format := memory.Format{Order: memory.OrderRGBA, Type: memory.Float}
	shape := b.Shape
	var source *picture
	var err error
	switch {
	case b.Source == File && extension(b.Text) == ".png":
		source, err = readPicture(b.Text)
		if err == nil {
			format, shape = source.natural(len(extents), shape)
		}
	case b.Source == File && extension(b.Text) == ".npy" && (shape == nil || b.Format == ""):
		format, shape, err = imageOfArray(b.Text, len(extents))
	}
	if err == nil && b.Format != "" {
		format, err = parseFormat(b.Format)
	}
	if err != nil {
		return err
	}
	if len(shape) != len(extents) {
		return fmt.Errorf("an %v needs its extents, such as %s", image.Kind, sampleExtents(image.Kind))
	}
	image.Order, image.Type = format.Order, format.Type
	for i, extent := range extents {
		*extent = int(shape[i])
	}
	image, err = memory.NewImage(*image)
	if err != nil {
		return err
	}
	b.element = texelElement(format)
	if source != nil {
		return source.fill(b, image)
	}
	if err := j.allocate(b, image.Size()); err != nil {
		return err
	}
	b.object.Image = image
	return nil
}

func sampleExtents(kind memory.ImageKind) string {
	return strings.Repeat("x16", len(extentsOf(&memory.Image{Kind: kind})))[1:]
}

// texelElement sees a texel as its stored channels, or as one integer if they are packed.
func texelElement(format memory.Format) element {
	layout := format.Layout()
	e := element{name: format.String() + " texel", size: int64(layout.Size)}
	bits := max(layout.Components[red].Bits, layout.Components[alpha].Bits)
	e.number.size = int64(bits / 8)
	if bits%8 != 0 {
		e.number.size = e.size
	}
	if layout.Encoding.IsSigned() {
		e.number.kind = signed
	} else if layout.Encoding == memory.EncodingHalf || layout.Encoding == memory.EncodingFloat {
		e.number.kind = floating
	}
	return e
}

// imageShape returns an image's shape as an array: the slowest axis first, and channels last.
func (b *buffer) imageShape() (shape []int64) {
	for _, extent := range slices.Backward(extentsOf(b.object.Image)) {
		shape = append(shape, int64(*extent))
	}
	if channels := b.element.width(); channels > 1 {
		return append(shape, channels)
	}
	return shape
}

// imageOfArray is the inverse of imageShape, for a .npy file.
func imageOfArray(path string, extents int) (format memory.Format, shape []int64, err error) {
	file, _, err := openData(path)
	if err != nil {
		return format, nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	header, err := npy.ReadHeader(file)
	if err != nil {
		return format, nil, fmt.Errorf("%s: %w", path, err)
	}
	shape = header.Shape
	channels := int64(1)
	if len(shape) == extents+1 {
		shape, channels = shape[:extents], shape[extents]
	}
	format.Order = map[int64]memory.ChannelOrder{1: memory.OrderR, 2: memory.OrderRG, 4: memory.OrderRGBA}[channels]
	format.Type = map[string]memory.ChannelType{
		"uint8": memory.UnormInt8, "uint16": memory.UnormInt16, "uint32": memory.UnsignedInt32,
		"int8": memory.SignedInt8, "int16": memory.SignedInt16, "int32": memory.SignedInt32,
		"float16": memory.HalfFloat, "float32": memory.Float,
	}[header.Type()]
	if len(shape) != extents || !format.Valid() {
		return format, nil, fmt.Errorf("%s holds %s in the shape %v; this image takes %d extents, then 1, 2 or 4 channels of up to 32 bits",
			path, header.Type(), header.Shape, extents)
	}
	slices.Reverse(shape)
	return format, shape, nil
}

// samplerBytes reads a sampler, as words such as "normalized,repeat,linear" or as its number.
func samplerBytes(d *Data) ([]byte, error) {
	if d.Source != Values && d.Source != Fill {
		return nil, errors.New("a sampler is words such as normalized,repeat,linear")
	}
	var flags []string
	for w := (words{rest: d.Text}); w.skip(); {
		flag := w.next("")
		if d.Hex {
			flag = "0x" + strings.TrimPrefix(flag, "0x")
		}
		flags = append(flags, flag)
	}
	sampler, err := memory.ParseSampler(strings.Join(flags, " "))
	return binary.LittleEndian.AppendUint32(nil, uint32(sampler)), err
}
