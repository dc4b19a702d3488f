; Debug records and intrinsics, with attributes, flags and metadata from no known LLVM.
@k.tile = internal addrspace(3) global [2 x [4 x i32]] undef, !dbg !20

define novel(1) spir_kernel void @k(ptr addrspace(1) captures(none) novel((0, 4)) "a"="b" %0, i32 range(i32 0, 4) %1) novel !dbg !2 !novel !30 {
  %3 = alloca ptr addrspace(1)
  %4 = alloca i32
  store ptr addrspace(1) %0, ptr %3
    #dbg_declare(ptr %3, !5, !DIExpression(DW_OP_constu, 1, DW_OP_swap, DW_OP_xderef), !3)
    #dbg_label(!30, !3)
    #dbg_value(i32 %1, !6, !DIExpression(DW_OP_LLVM_fragment, 8, 16), !3)
  call void @llvm.dbg.value(metadata i32 %1, metadata !6, metadata !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value)), !dbg !3
    #dbg_value(!DIArgList(i32 %1, i32 %1), !6, !DIExpression(), !3)
    #dbg_value(i32 poison, !6, !DIExpression(), !3)
    #dbg_value(i32 %5, !6, !DIExpression(), !3)
    #dbg_assign(i1 undef, !6, !DIExpression(), !30, ptr %4, !DIExpression(), !3)
  %5 = add novel nsw i32 %1, 1, !dbg !4, !novel !30
  ret void
}

declare void @llvm.dbg.value(metadata, metadata, metadata)

!1 = !DIFile(filename: "k.cl", directory: "/src", source: "one\0D\0Atwo = 2\0A")
!2 = distinct !DISubprogram(name: "k", file: !1, line: 1, flags: DIFlagA | DIFlagB, novel: Novel(1, 2))
!3 = !DILocation(line: 1, column: 3, scope: !2)
!4 = !DILocation(line: 2, column: 5,
                 scope: !DILexicalBlock(scope: !2, line: 2), inlinedAt: !3)
!5 = !DILocalVariable(name: "list", arg: 1, scope: !2, file: !1, line: 1, type: !7)
!6 = !DILocalVariable(name: "n", arg: 2, scope: !2, file: !1, line: 1, type: !13)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !9)
!9 = !DIDerivedType(tag: DW_TAG_typedef, name: "Node", baseType: !10)
!10 = !DICompositeType(tag: DW_TAG_structure_type, size: 128, elements: !{!11, !12})
!11 = !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: !7, size: 64)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "mode", baseType: !13, size: 3, offset: 74, flags: DIFlagBitField, extraData: i64 64)
!13 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mode", baseType: !14, size: 32, elements: !{!DIEnumerator(name: "Off", value: -1)})
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression())
!21 = distinct !DIGlobalVariable(name: "tile", scope: !2, file: !1, line: 2, type: !22)
!22 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 256, elements: !{!DISubrange(count: 2), !DISubrange(count: 4)})
!30 = !{} !31 = !DINovel(unreached: !99)
