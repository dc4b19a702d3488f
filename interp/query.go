package interp

import (
	"github.com/oclsim/oclsim/interp/internal/alu"
	"github.com/oclsim/oclsim/interp/internal/code"
	"github.com/oclsim/oclsim/memory"
	"github.com/oclsim/oclsim/plugins"
	"github.com/oclsim/oclsim/workitem"
)

// query answers a question about the launch or the lanes' place in it.
func (r *runner) query(d *alu.Register, in *code.Instr) {
	l := r.launch
	switch question, dimension := in.Question(); question {
	case code.LocalID:
		r.queryID(d, dimension, linearID{perItem: 1})
	case code.GroupID:
		r.queryID(d, dimension, linearID{perGroup: 1})
	case code.GlobalID:
		r.queryID(d, dimension, linearID{origin: l.Range.Offset[dimension], perGroup: l.Range.Local[dimension], perItem: 1})
	case code.LocalSize:
		d.SetUniform(r.alu.Batch.Size[dimension])
	case code.EnqueuedLocalSize:
		d.SetUniform(l.Range.Local[dimension])
	case code.GlobalSize:
		d.SetUniform(l.Range.Global[dimension])
	case code.NumGroups:
		d.SetUniform(l.partition.Groups[dimension])
	case code.GlobalOffset:
		d.SetUniform(l.Range.Offset[dimension])
	case code.WorkDim:
		d.SetUniform(uint64(l.Range.Dims))
	case code.SubGroupSize:
		d.SetUniform(uint64(l.SubGroupSize))
	case code.SharedMemSize:
		d.SetUniform(uint64(l.sharedMem))
	}
}

// A linearID is origin + perGroup*group + perItem*local.
type linearID struct{ origin, perGroup, perItem uint64 }

func (r *runner) queryID(d *alu.Register, dimension int, id linearID) {
	partition, b := &r.launch.partition, &r.alu.Batch
	if id.perGroup != 0 && partition.Wraps {
		column := r.alu.Overwrite(d)
		for lane := range b.Lanes {
			group := partition.Groups.At(b.FirstGroup + uint64(b.GroupOf(lane)))
			*alu.At64(column, lane) = id.origin + id.perGroup*group[dimension] + id.perItem*uint64(b.Coordinates[lane][dimension])
		}
		return
	}
	var strides workitem.Strides
	if b.Size[dimension] > 1 {
		strides[dimension] = int64(id.perItem)
	}
	if b.Groups > 1 && dimension == partition.Axis {
		strides[workitem.GroupAxis] = int64(id.perGroup)
	}
	d.SetAffine(id.origin+id.perGroup*r.firstGroup[dimension], &strides)
}

func inspect(o *plugins.Object, property code.Property) uint64 {
	if property == code.SpaceOf {
		if o.Null {
			return uint64(memory.Generic)
		}
		return uint64(o.Space)
	}
	if !o.IsImage() {
		return 0
	}
	i := o.Buffer.Image
	switch property {
	case code.ImageTexelSize:
		return uint64(i.TexelSize())
	case code.TextureLevels, code.TextureSamplerX, code.TextureSamplerY, code.TextureSamplerZ,
		code.TextureBorderRed, code.TextureBorderGreen, code.TextureBorderBlue, code.TextureBorderAlpha:
		return inspectTexture(i.Texture, property)
	}
	return uint64([...]int{
		code.ImageKind: int(i.Kind), code.ImageOrder: int(i.Order), code.ImageType: int(i.Type),
		code.ImageWidth: i.Width, code.ImageHeight: i.Height, code.ImageDepth: i.Depth, code.ImageLayers: i.Layers,
		code.ImageRowPitch: i.RowPitch, code.ImageSlicePitch: i.SlicePitch,
	}[property])
}

func inspectTexture(t *memory.Texture, property code.Property) uint64 {
	if t == nil {
		return 0
	}
	return uint64([...]uint32{
		code.TextureLevels:    uint32(len(t.Levels)),
		code.TextureSamplerX:  uint32(t.Samplers[0]),
		code.TextureSamplerY:  uint32(t.Samplers[1]),
		code.TextureSamplerZ:  uint32(t.Samplers[2]),
		code.TextureBorderRed: t.Border[0], code.TextureBorderGreen: t.Border[1],
		code.TextureBorderBlue: t.Border[2], code.TextureBorderAlpha: t.Border[3],
	}[property])
}
