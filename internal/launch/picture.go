package launch

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"github.com/oclsim/oclsim/internal/base/usertext"
	"github.com/oclsim/oclsim/memory"
)

// The channels of a texel.
const (
	red = iota
	green
	blue
	alpha
)

// A picture holds an image's rows from top to bottom, with its planes or layers one under another.
// Samples map to the range 0 to 1 for normalised and float channels, and to themselves for integer
// ones. Nothing is converted between colour spaces.

const (
	maxPictureFileSize = 1 << 30
	maxPixels          = 1 << 26
)

type picture struct {
	image.Image
	path string
	deep bool // 16 bits a sample
}

func readPicture(path string) (*picture, error) {
	data, err := usertext.ReadBytes(path, maxPictureFileSize)
	if err != nil {
		return nil, err
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err == nil && int64(config.Width)*int64(config.Height) > maxPixels {
		err = fmt.Errorf("%dx%d is past the limit of %d pixels", config.Width, config.Height, maxPixels)
	}
	p := &picture{path: path}
	if err == nil {
		p.Image, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	switch p.Image.(type) {
	case *image.Gray16, *image.RGBA64, *image.NRGBA64:
		p.deep = true
	}
	return p, nil
}

// natural returns the format that holds the picture exactly, and its extents unless some are stated.
func (p *picture) natural(extents int, stated []int64) (memory.Format, []int64) {
	format := memory.Format{Order: memory.OrderRGBA, Type: memory.UnormInt8}
	if p.deep {
		format.Type = memory.UnormInt16
	}
	if stated != nil {
		return format, stated
	}
	return format, []int64{int64(p.Bounds().Dx()), int64(p.Bounds().Dy()), 1}[:extents]
}

// samples returns a pixel at the picture's own depth, with its colour kept where it is transparent.
func (p *picture) samples(x, y int) [4]uint32 {
	switch c := p.At(x, y).(type) {
	case color.NRGBA:
		return [4]uint32{uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A)}
	case color.NRGBA64:
		return [4]uint32{uint32(c.R), uint32(c.G), uint32(c.B), uint32(c.A)}
	default:
		r, g, b, a := c.RGBA()
		if p.deep {
			return [4]uint32{r, g, b, a}
		}
		return [4]uint32{r >> 8, g >> 8, b >> 8, a >> 8}
	}
}

func (p *picture) largest() float32 {
	if p.deep {
		return math.MaxUint16
	}
	return math.MaxUint8
}

func rowsOf(i *memory.Image) int { return i.Height * i.Depth * i.Layers }

func storedLayout(i *memory.Image) memory.Layout {
	layout := i.Format().Layout()
	layout.SRGB = false
	return layout
}

// fill gives b an image with the picture's pixels.
func (p *picture) fill(b *buffer, i *memory.Image) (err error) {
	size := p.Bounds().Size()
	if size != image.Pt(i.Width, rowsOf(i)) {
		return fmt.Errorf("%s is %dx%d, and the image takes %dx%d", p.path, size.X, size.Y, i.Width, rowsOf(i))
	}
	b.object, err = memory.New(i.Size())
	if err != nil {
		return err
	}
	b.object.Image = i
	layout := storedLayout(i)
	for y := range size.Y {
		row := b.object.Bytes()[i.Offset(0, y%i.Height, y/i.Height):]
		for x := range size.X {
			texel := memory.Color(p.samples(x, y))
			if !layout.Encoding.IsInteger() {
				for c, sample := range texel {
					texel[c] = math.Float32bits(float32(sample) / p.largest())
				}
			}
			layout.Encode(row[x*layout.Size:], texel)
		}
	}
	return nil
}

// checkPicture returns an error unless the object can be a picture.
func checkPicture(object *memory.Object) error {
	switch i := object.Image; {
	case i == nil:
		return errors.New("only an image can be a PNG picture; use .npy for a buffer")
	case int64(i.Width)*int64(rowsOf(i)) > maxPixels:
		return fmt.Errorf("the image is past a picture's limit of %d pixels; use .npy", maxPixels)
	}
	return nil
}

// writePNG writes 16 bits a sample for integer and normalised channels of more than 8. Values
// outside a sample's range are clamped, and an image of only red is grey.
func writePNG(w io.Writer, object *memory.Object) error {
	i := object.Image
	layout := storedLayout(i)
	isFloat := layout.Encoding == memory.EncodingHalf || layout.Encoding == memory.EncodingFloat
	p := picture{deep: !isFloat && max(layout.Components[red].Bits, layout.Components[alpha].Bits) > 8}
	bounds := image.Rect(0, 0, i.Width, rowsOf(i))
	var pixels []byte
	if p.deep {
		out := image.NewNRGBA64(bounds)
		p.Image = out
		pixels = out.Pix[:0]
	} else {
		out := image.NewNRGBA(bounds)
		p.Image = out
		pixels = out.Pix[:0]
	}
	grey := layout.Components[green].Bits == 0 && layout.Components[blue].Bits == 0
	for y := range bounds.Dy() {
		row := object.Bytes()[i.Offset(0, y%i.Height, y/i.Height):]
		for x := range i.Width {
			texel := layout.Decode(row[x*layout.Size:])
			if grey {
				texel[green], texel[blue] = texel[red], texel[red]
			}
			for c, channel := range texel {
				sample := toSample(channel, layout.Encoding, p.largest())
				if c == alpha && layout.Components[alpha].Bits == 0 {
					sample = uint16(p.largest())
				}
				if p.deep {
					pixels = append(pixels, byte(sample>>8))
				}
				pixels = append(pixels, byte(sample))
			}
		}
	}
	return png.Encode(w, p.Image)
}

func toSample(channel uint32, encoding memory.Encoding, largest float32) uint16 {
	value := math.Float32frombits(channel) * largest
	switch encoding {
	case memory.EncodingSigned:
		value = float32(int32(channel))
	case memory.EncodingUnsigned:
		value = float32(channel)
	}
	if !(value > 0) { // NaN too
		return 0
	}
	return uint16(math.RoundToEven(float64(min(value, largest))))
}

// readPNGLike fills b from its picture, in the format and extents of another image.
func (b *buffer) readPNGLike(other *memory.Object) error {
	if err := checkPicture(other); err != nil {
		return err
	}
	p, err := readPicture(b.Text)
	if err != nil {
		return err
	}
	return p.fill(b, other.Image)
}
