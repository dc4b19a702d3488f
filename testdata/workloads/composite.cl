// Blends one RGBA picture over another in place and shifts its colours: vector types, swizzles and conversions.
kernel void composite(global uchar4 *canvas, global const uchar4 *layer, int pitch) {
  int at = get_global_id(1) * pitch + get_global_id(0);
  ushort4 top = convert_ushort4(layer[at]), bottom = convert_ushort4(canvas[at]);
  ushort4 blend = (top * top.wwww + bottom * ((ushort4)255 - top.wwww)) / (ushort4)255;
  float4 colour = convert_float4(blend);
  float grey = dot(colour.xyz, (float3)(0.25f, 0.625f, 0.125f));
  colour.xyz = mix((float3)grey, colour.zyx, 1.5f);
  colour.w = 255;
  canvas[at] = convert_uchar4_sat_rte(select(colour, 0.5f * colour, colour < 32.0f));
}
