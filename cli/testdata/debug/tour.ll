; ModuleID = 'tour.cl'
source_filename = "tour.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

%struct.Pair = type { i32, float }

@weights = dso_local addrspace(2) constant [3 x i32] [i32 1, i32 10, i32 100], align 4, !dbg !0
@tour.tile = internal addrspace(3) global [8 x i32] undef, align 4, !dbg !11
@racy.tile = internal addrspace(3) global [4 x i32] undef, align 4, !dbg !30
@.str = private unnamed_addr addrspace(2) constant [9 x i8] c"waiting\0A\00", align 1, !dbg !39

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_func i32 @scale(i32 noundef %x, i32 noundef %by) #0 !dbg !54 {
entry:
  %x.addr = alloca i32, align 4
  %by.addr = alloca i32, align 4
  %product = alloca i32, align 4
  store i32 %x, ptr %x.addr, align 4
    #dbg_declare(ptr %x.addr, !57, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !58)
  store i32 %by, ptr %by.addr, align 4
    #dbg_declare(ptr %by.addr, !59, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !60)
    #dbg_declare(ptr %product, !61, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !62)
  %0 = load i32, ptr %x.addr, align 4, !dbg !63
  %1 = load i32, ptr %by.addr, align 4, !dbg !64
  %mul = mul nsw i32 %0, %1, !dbg !65
  store i32 %mul, ptr %product, align 4, !dbg !62
  %2 = load i32, ptr %product, align 4, !dbg !66
  ret i32 %2, !dbg !67
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @tour(ptr addrspace(1) noundef align 4 %out, ptr addrspace(1) noundef align 4 %in, i32 noundef %n) #1 !dbg !13 !kernel_arg_addr_space !68 !kernel_arg_access_qual !69 !kernel_arg_type !70 !kernel_arg_base_type !70 !kernel_arg_type_qual !71 !kernel_arg_name !72 {
entry:
  %out.addr = alloca ptr addrspace(1), align 8
  %in.addr = alloca ptr addrspace(1), align 8
  %n.addr = alloca i32, align 4
  %lid = alloca i32, align 4
  %gid = alloca i32, align 4
  %v = alloca <4 x float>, align 16
  %.compoundliteral = alloca <4 x float>, align 16
  %history = alloca [3 x i32], align 4
  %side = alloca i32, align 4
  %sum = alloca i32, align 4
  %k = alloca i32, align 4
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !73, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !74)
  store ptr addrspace(1) %in, ptr %in.addr, align 8
    #dbg_declare(ptr %in.addr, !75, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !76)
  store i32 %n, ptr %n.addr, align 4
    #dbg_declare(ptr %n.addr, !77, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !78)
    #dbg_declare(ptr %lid, !79, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !80)
  %call = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !81
  %conv = trunc i64 %call to i32, !dbg !81
  store i32 %conv, ptr %lid, align 4, !dbg !80
    #dbg_declare(ptr %gid, !82, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !83)
  %call1 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !84
  %conv2 = trunc i64 %call1 to i32, !dbg !84
  store i32 %conv2, ptr %gid, align 4, !dbg !83
    #dbg_declare(ptr %v, !85, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !89)
  %0 = load i32, ptr %gid, align 4, !dbg !90
  %conv3 = sitofp i32 %0 to float, !dbg !90
  %vecinit = insertelement <4 x float> <float 1.500000e+00, float 2.000000e+00, float 3.000000e+00, float poison>, float %conv3, i32 3, !dbg !91
  store <4 x float> %vecinit, ptr %.compoundliteral, align 16, !dbg !92
  %1 = load <4 x float>, ptr %.compoundliteral, align 16, !dbg !92
  store <4 x float> %1, ptr %v, align 16, !dbg !89
    #dbg_declare(ptr %history, !93, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !94)
    #dbg_declare(ptr %side, !95, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !96)
  %2 = load i32, ptr %lid, align 4, !dbg !97
  %rem = srem i32 %2, 2, !dbg !99
  %cmp = icmp eq i32 %rem, 0, !dbg !100
  br i1 %cmp, label %if.then, label %if.else, !dbg !101

if.then:                                          ; preds = %entry
  store i32 0, ptr %side, align 4, !dbg !102
  %3 = load ptr addrspace(1), ptr %in.addr, align 8, !dbg !104
  %4 = load i32, ptr %gid, align 4, !dbg !105
  %idxprom = sext i32 %4 to i64, !dbg !104
  %arrayidx = getelementptr inbounds i32, ptr addrspace(1) %3, i64 %idxprom, !dbg !104
  %5 = load i32, ptr addrspace(1) %arrayidx, align 4, !dbg !104
  %6 = load i32, ptr %n.addr, align 4, !dbg !106
  %call5 = call spir_func i32 @scale(i32 noundef %5, i32 noundef %6) #5, !dbg !107
  %7 = load i32, ptr %lid, align 4, !dbg !108
  %idxprom6 = sext i32 %7 to i64, !dbg !109
  %arrayidx7 = getelementptr inbounds [8 x i32], ptr addrspace(3) @tour.tile, i64 0, i64 %idxprom6, !dbg !109
  store i32 %call5, ptr addrspace(3) %arrayidx7, align 4, !dbg !110
  br label %if.end, !dbg !111

if.else:                                          ; preds = %entry
  store i32 1, ptr %side, align 4, !dbg !112
  %8 = load ptr addrspace(1), ptr %in.addr, align 8, !dbg !114
  %9 = load i32, ptr %gid, align 4, !dbg !115
  %idxprom8 = sext i32 %9 to i64, !dbg !114
  %arrayidx9 = getelementptr inbounds i32, ptr addrspace(1) %8, i64 %idxprom8, !dbg !114
  %10 = load i32, ptr addrspace(1) %arrayidx9, align 4, !dbg !114
  %sub = sub nsw i32 0, %10, !dbg !116
  %11 = load i32, ptr %lid, align 4, !dbg !117
  %idxprom10 = sext i32 %11 to i64, !dbg !118
  %arrayidx11 = getelementptr inbounds [8 x i32], ptr addrspace(3) @tour.tile, i64 0, i64 %idxprom10, !dbg !118
  store i32 %sub, ptr addrspace(3) %arrayidx11, align 4, !dbg !119
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  call spir_func void @_Z7barrierj(i32 noundef 1) #5, !dbg !120
    #dbg_declare(ptr %sum, !121, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !122)
  store i32 0, ptr %sum, align 4, !dbg !122
    #dbg_declare(ptr %k, !123, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !125)
  store i32 0, ptr %k, align 4, !dbg !125
  br label %for.cond, !dbg !126

for.cond:                                         ; preds = %for.inc, %if.end
  %12 = load i32, ptr %k, align 4, !dbg !127
  %cmp12 = icmp slt i32 %12, 3, !dbg !129
  br i1 %cmp12, label %for.body, label %for.end, !dbg !130

for.body:                                         ; preds = %for.cond
  %13 = load i32, ptr %lid, align 4, !dbg !131
  %14 = load i32, ptr %k, align 4, !dbg !133
  %add = add nsw i32 %13, %14, !dbg !134
  %rem14 = srem i32 %add, 8, !dbg !135
  %idxprom15 = sext i32 %rem14 to i64, !dbg !136
  %arrayidx16 = getelementptr inbounds [8 x i32], ptr addrspace(3) @tour.tile, i64 0, i64 %idxprom15, !dbg !136
  %15 = load i32, ptr addrspace(3) %arrayidx16, align 4, !dbg !136
  %16 = load i32, ptr %k, align 4, !dbg !137
  %idxprom17 = sext i32 %16 to i64, !dbg !138
  %arrayidx18 = getelementptr inbounds [3 x i32], ptr %history, i64 0, i64 %idxprom17, !dbg !138
  store i32 %15, ptr %arrayidx18, align 4, !dbg !139
  %17 = load i32, ptr %k, align 4, !dbg !140
  %idxprom19 = sext i32 %17 to i64, !dbg !141
  %arrayidx20 = getelementptr inbounds [3 x i32], ptr %history, i64 0, i64 %idxprom19, !dbg !141
  %18 = load i32, ptr %arrayidx20, align 4, !dbg !141
  %19 = load i32, ptr %k, align 4, !dbg !142
  %idxprom21 = sext i32 %19 to i64, !dbg !143
  %arrayidx22 = getelementptr inbounds [3 x i32], ptr addrspace(2) @weights, i64 0, i64 %idxprom21, !dbg !143
  %20 = load i32, ptr addrspace(2) %arrayidx22, align 4, !dbg !143
  %mul = mul nsw i32 %18, %20, !dbg !144
  %21 = load i32, ptr %sum, align 4, !dbg !145
  %add23 = add nsw i32 %21, %mul, !dbg !145
  store i32 %add23, ptr %sum, align 4, !dbg !145
  br label %for.inc, !dbg !146

for.inc:                                          ; preds = %for.body
  %22 = load i32, ptr %k, align 4, !dbg !147
  %inc = add nsw i32 %22, 1, !dbg !147
  store i32 %inc, ptr %k, align 4, !dbg !147
  br label %for.cond, !dbg !148, !llvm.loop !149

for.end:                                          ; preds = %for.cond
  %23 = load i32, ptr %sum, align 4, !dbg !151
  %24 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !152
  %25 = load i32, ptr %gid, align 4, !dbg !153
  %idxprom24 = sext i32 %25 to i64, !dbg !152
  %arrayidx25 = getelementptr inbounds %struct.Pair, ptr addrspace(1) %24, i64 %idxprom24, !dbg !152
  %a = getelementptr inbounds %struct.Pair, ptr addrspace(1) %arrayidx25, i32 0, i32 0, !dbg !154
  store i32 %23, ptr addrspace(1) %a, align 4, !dbg !155
  %26 = load <4 x float>, ptr %v, align 16, !dbg !156
  %27 = extractelement <4 x float> %26, i64 0, !dbg !156
  %28 = load <4 x float>, ptr %v, align 16, !dbg !157
  %29 = extractelement <4 x float> %28, i64 3, !dbg !157
  %add26 = fadd float %27, %29, !dbg !158
  %30 = load i32, ptr %side, align 4, !dbg !159
  %conv27 = uitofp i32 %30 to float, !dbg !159
  %add28 = fadd float %add26, %conv27, !dbg !160
  %31 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !161
  %32 = load i32, ptr %gid, align 4, !dbg !162
  %idxprom29 = sext i32 %32 to i64, !dbg !161
  %arrayidx30 = getelementptr inbounds %struct.Pair, ptr addrspace(1) %31, i64 %idxprom29, !dbg !161
  %b = getelementptr inbounds %struct.Pair, ptr addrspace(1) %arrayidx30, i32 0, i32 1, !dbg !163
  store float %add28, ptr addrspace(1) %b, align 4, !dbg !164
  ret void, !dbg !165
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) #2

; Function Attrs: convergent nounwind willreturn memory(none)
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) #2

; Function Attrs: convergent nounwind
declare dso_local spir_func void @_Z7barrierj(i32 noundef) #3

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @racy(ptr addrspace(1) noundef align 4 %out) #1 !dbg !32 !kernel_arg_addr_space !166 !kernel_arg_access_qual !167 !kernel_arg_type !168 !kernel_arg_base_type !168 !kernel_arg_type_qual !169 !kernel_arg_name !170 {
entry:
  %out.addr = alloca ptr addrspace(1), align 8
  %lid = alloca i32, align 4
  %mirror = alloca i32, align 4
  %sum = alloca i32, align 4
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !171, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !172)
    #dbg_declare(ptr %lid, !173, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !174)
  %call = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !175
  %conv = trunc i64 %call to i32, !dbg !175
  store i32 %conv, ptr %lid, align 4, !dbg !174
  %0 = load i32, ptr %lid, align 4, !dbg !176
  %mul = mul nsw i32 %0, 10, !dbg !177
  %1 = load i32, ptr %lid, align 4, !dbg !178
  %idxprom = sext i32 %1 to i64, !dbg !179
  %arrayidx = getelementptr inbounds [4 x i32], ptr addrspace(3) @racy.tile, i64 0, i64 %idxprom, !dbg !179
  store i32 %mul, ptr addrspace(3) %arrayidx, align 4, !dbg !180
    #dbg_declare(ptr %mirror, !181, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !182)
  %2 = load i32, ptr %lid, align 4, !dbg !183
  %sub = sub nsw i32 3, %2, !dbg !184
  store i32 %sub, ptr %mirror, align 4, !dbg !182
    #dbg_declare(ptr %sum, !185, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !186)
  %3 = load i32, ptr %mirror, align 4, !dbg !187
  %idxprom1 = sext i32 %3 to i64, !dbg !188
  %arrayidx2 = getelementptr inbounds [4 x i32], ptr addrspace(3) @racy.tile, i64 0, i64 %idxprom1, !dbg !188
  %4 = load i32, ptr addrspace(3) %arrayidx2, align 4, !dbg !188
  store i32 %4, ptr %sum, align 4, !dbg !186
  %5 = load i32, ptr %sum, align 4, !dbg !189
  %6 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !190
  %call3 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #4, !dbg !191
  %add = add i64 %call3, 1, !dbg !192
  %arrayidx4 = getelementptr inbounds i32, ptr addrspace(1) %6, i64 %add, !dbg !190
  store i32 %5, ptr addrspace(1) %arrayidx4, align 4, !dbg !193
  ret void, !dbg !194
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @diverges(ptr addrspace(1) noundef align 4 %out) #1 !dbg !195 !kernel_arg_addr_space !166 !kernel_arg_access_qual !167 !kernel_arg_type !168 !kernel_arg_base_type !168 !kernel_arg_type_qual !169 !kernel_arg_name !170 {
entry:
  %out.addr = alloca ptr addrspace(1), align 8
  %lid = alloca i32, align 4
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !196, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !197)
    #dbg_declare(ptr %lid, !198, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !199)
  %call = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #4, !dbg !200
  %conv = trunc i64 %call to i32, !dbg !200
  store i32 %conv, ptr %lid, align 4, !dbg !199
  %0 = load i32, ptr %lid, align 4, !dbg !201
  %cmp = icmp slt i32 %0, 3, !dbg !203
  br i1 %cmp, label %if.then, label %if.else, !dbg !204

if.then:                                          ; preds = %entry
  call spir_func void @_Z7barrierj(i32 noundef 2) #5, !dbg !205
  br label %if.end, !dbg !205

if.else:                                          ; preds = %entry
  call spir_func void @_Z7barrierj(i32 noundef 2) #5, !dbg !206
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %1 = load i32, ptr %lid, align 4, !dbg !207
  %2 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !208
  %3 = load i32, ptr %lid, align 4, !dbg !209
  %idxprom = sext i32 %3 to i64, !dbg !208
  %arrayidx = getelementptr inbounds i32, ptr addrspace(1) %2, i64 %idxprom, !dbg !208
  store i32 %1, ptr addrspace(1) %arrayidx, align 4, !dbg !210
  ret void, !dbg !211
}

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @spins(ptr addrspace(1) noundef align 4 %flag) #1 !dbg !212 !kernel_arg_addr_space !166 !kernel_arg_access_qual !167 !kernel_arg_type !168 !kernel_arg_base_type !168 !kernel_arg_type_qual !217 !kernel_arg_name !218 {
entry:
  %flag.addr = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %flag, ptr %flag.addr, align 8
    #dbg_declare(ptr %flag.addr, !219, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !220)
  %call = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) noundef @.str) #5, !dbg !221
  br label %while.cond, !dbg !222

while.cond:                                       ; preds = %while.body, %entry
  %0 = load ptr addrspace(1), ptr %flag.addr, align 8, !dbg !223
  %arrayidx = getelementptr inbounds i32, ptr addrspace(1) %0, i64 0, !dbg !223
  %1 = load volatile i32, ptr addrspace(1) %arrayidx, align 4, !dbg !223
  %cmp = icmp eq i32 %1, 0, !dbg !224
  br i1 %cmp, label %while.body, label %while.end, !dbg !222

while.body:                                       ; preds = %while.cond
  br label %while.cond, !dbg !222, !llvm.loop !225

while.end:                                        ; preds = %while.cond
  ret void, !dbg !227
}

; Function Attrs: convergent nounwind
declare dso_local spir_func i32 @printf(ptr addrspace(2) noundef, ...) #3

; Function Attrs: convergent noinline norecurse nounwind optnone
define dso_local spir_kernel void @endless(ptr addrspace(1) noundef align 8 %out) #1 !dbg !228 !kernel_arg_addr_space !166 !kernel_arg_access_qual !167 !kernel_arg_type !234 !kernel_arg_base_type !234 !kernel_arg_type_qual !169 !kernel_arg_name !170 {
entry:
  %out.addr = alloca ptr addrspace(1), align 8
  %turns = alloca i64, align 8
  store ptr addrspace(1) %out, ptr %out.addr, align 8
    #dbg_declare(ptr %out.addr, !235, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !236)
    #dbg_declare(ptr %turns, !237, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !239)
  store i64 1, ptr %turns, align 8, !dbg !239
  br label %for.cond, !dbg !240

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i64, ptr %turns, align 8, !dbg !241
  %cmp = icmp ne i64 %0, 0, !dbg !243
  br i1 %cmp, label %for.body, label %for.end, !dbg !244

for.body:                                         ; preds = %for.cond
  %1 = load i64, ptr %turns, align 8, !dbg !245
  %2 = load ptr addrspace(1), ptr %out.addr, align 8, !dbg !246
  %arrayidx = getelementptr inbounds i64, ptr addrspace(1) %2, i64 0, !dbg !246
  store i64 %1, ptr addrspace(1) %arrayidx, align 8, !dbg !247
  br label %for.inc, !dbg !246

for.inc:                                          ; preds = %for.body
  %3 = load i64, ptr %turns, align 8, !dbg !248
  %inc = add i64 %3, 1, !dbg !248
  store i64 %inc, ptr %turns, align 8, !dbg !248
  br label %for.cond, !dbg !249, !llvm.loop !250

for.end:                                          ; preds = %for.cond
  ret void, !dbg !252
}

attributes #0 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #1 = { convergent noinline norecurse nounwind optnone "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #2 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #4 = { convergent nounwind willreturn memory(none) }
attributes #5 = { convergent nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!48, !49, !50, !51}
!opencl.ocl.version = !{!52}
!opencl.spir.version = !{!52}
!llvm.ident = !{!53}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "weights", scope: !2, file: !3, line: 3, type: !45, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, producer: "Debian clang version 19.1.7 (3~deb12u1)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "tour.cl", directory: ".", checksumkind: CSK_MD5, checksum: "1d28c09d22d06af0270ef976faab741f")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "Side", file: !3, line: 2, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "LEFT", value: 0)
!9 = !DIEnumerator(name: "RIGHT", value: 1)
!10 = !{!0, !11, !30, !39}
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!12 = distinct !DIGlobalVariable(name: "tile", scope: !13, file: !3, line: 11, type: !27, isLocal: true, isDefinition: true)
!13 = distinct !DISubprogram(name: "tour", scope: !3, file: !3, line: 10, type: !14, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!14 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !15)
!15 = !{null, !16, !24, !21}
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64, dwarfAddressSpace: 1)
!17 = !DIDerivedType(tag: DW_TAG_typedef, name: "Pair", file: !3, line: 1, baseType: !18)
!18 = distinct !DICompositeType(tag: DW_TAG_structure_type, file: !3, line: 1, size: 64, elements: !19)
!19 = !{!20, !22}
!20 = !DIDerivedType(tag: DW_TAG_member, name: "a", scope: !18, file: !3, line: 1, baseType: !21, size: 32)
!21 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "b", scope: !18, file: !3, line: 1, baseType: !23, size: 32, offset: 32)
!23 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64, dwarfAddressSpace: 1)
!25 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !21)
!26 = !{}
!27 = !DICompositeType(tag: DW_TAG_array_type, baseType: !21, size: 256, elements: !28)
!28 = !{!29}
!29 = !DISubrange(count: 8)
!30 = !DIGlobalVariableExpression(var: !31, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!31 = distinct !DIGlobalVariable(name: "tile", scope: !32, file: !3, line: 34, type: !36, isLocal: true, isDefinition: true)
!32 = distinct !DISubprogram(name: "racy", scope: !3, file: !3, line: 33, type: !33, scopeLine: 33, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!33 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !34)
!34 = !{null, !35}
!35 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !21, size: 64, dwarfAddressSpace: 1)
!36 = !DICompositeType(tag: DW_TAG_array_type, baseType: !21, size: 128, elements: !37)
!37 = !{!38}
!38 = !DISubrange(count: 4)
!39 = !DIGlobalVariableExpression(var: !40, expr: !DIExpression())
!40 = distinct !DIGlobalVariable(scope: null, file: !3, line: 52, type: !41, isLocal: true, isDefinition: true)
!41 = !DICompositeType(tag: DW_TAG_array_type, baseType: !42, size: 72, elements: !43)
!42 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!43 = !{!44}
!44 = !DISubrange(count: 9)
!45 = !DICompositeType(tag: DW_TAG_array_type, baseType: !21, size: 96, elements: !46)
!46 = !{!47}
!47 = !DISubrange(count: 3)
!48 = !{i32 7, !"Dwarf Version", i32 5}
!49 = !{i32 2, !"Debug Info Version", i32 3}
!50 = !{i32 1, !"wchar_size", i32 4}
!51 = !{i32 7, !"frame-pointer", i32 2}
!52 = !{i32 1, i32 2}
!53 = !{!"Debian clang version 19.1.7 (3~deb12u1)"}
!54 = distinct !DISubprogram(name: "scale", scope: !3, file: !3, line: 5, type: !55, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!55 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !56)
!56 = !{!21, !21, !21}
!57 = !DILocalVariable(name: "x", arg: 1, scope: !54, file: !3, line: 5, type: !21)
!58 = !DILocation(line: 5, column: 15, scope: !54)
!59 = !DILocalVariable(name: "by", arg: 2, scope: !54, file: !3, line: 5, type: !21)
!60 = !DILocation(line: 5, column: 22, scope: !54)
!61 = !DILocalVariable(name: "product", scope: !54, file: !3, line: 6, type: !21)
!62 = !DILocation(line: 6, column: 7, scope: !54)
!63 = !DILocation(line: 6, column: 17, scope: !54)
!64 = !DILocation(line: 6, column: 21, scope: !54)
!65 = !DILocation(line: 6, column: 19, scope: !54)
!66 = !DILocation(line: 7, column: 10, scope: !54)
!67 = !DILocation(line: 7, column: 3, scope: !54)
!68 = !{i32 1, i32 1, i32 0}
!69 = !{!"none", !"none", !"none"}
!70 = !{!"Pair*", !"int*", !"int"}
!71 = !{!"", !"const", !""}
!72 = !{!"out", !"in", !"n"}
!73 = !DILocalVariable(name: "out", arg: 1, scope: !13, file: !3, line: 10, type: !16)
!74 = !DILocation(line: 10, column: 31, scope: !13)
!75 = !DILocalVariable(name: "in", arg: 2, scope: !13, file: !3, line: 10, type: !24)
!76 = !DILocation(line: 10, column: 54, scope: !13)
!77 = !DILocalVariable(name: "n", arg: 3, scope: !13, file: !3, line: 10, type: !21)
!78 = !DILocation(line: 10, column: 62, scope: !13)
!79 = !DILocalVariable(name: "lid", scope: !13, file: !3, line: 12, type: !21)
!80 = !DILocation(line: 12, column: 7, scope: !13)
!81 = !DILocation(line: 12, column: 13, scope: !13)
!82 = !DILocalVariable(name: "gid", scope: !13, file: !3, line: 12, type: !21)
!83 = !DILocation(line: 12, column: 30, scope: !13)
!84 = !DILocation(line: 12, column: 36, scope: !13)
!85 = !DILocalVariable(name: "v", scope: !13, file: !3, line: 13, type: !86)
!86 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !87, line: 209, baseType: !88)
!87 = !DIFile(filename: "/usr/lib/llvm-19/lib/clang/19/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
!88 = !DICompositeType(tag: DW_TAG_array_type, baseType: !23, size: 128, flags: DIFlagVector, elements: !37)
!89 = !DILocation(line: 13, column: 10, scope: !13)
!90 = !DILocation(line: 13, column: 35, scope: !13)
!91 = !DILocation(line: 13, column: 22, scope: !13)
!92 = !DILocation(line: 13, column: 14, scope: !13)
!93 = !DILocalVariable(name: "history", scope: !13, file: !3, line: 14, type: !45)
!94 = !DILocation(line: 14, column: 7, scope: !13)
!95 = !DILocalVariable(name: "side", scope: !13, file: !3, line: 15, type: !5)
!96 = !DILocation(line: 15, column: 13, scope: !13)
!97 = !DILocation(line: 16, column: 7, scope: !98)
!98 = distinct !DILexicalBlock(scope: !13, file: !3, line: 16, column: 7)
!99 = !DILocation(line: 16, column: 11, scope: !98)
!100 = !DILocation(line: 16, column: 15, scope: !98)
!101 = !DILocation(line: 16, column: 7, scope: !13)
!102 = !DILocation(line: 17, column: 10, scope: !103)
!103 = distinct !DILexicalBlock(scope: !98, file: !3, line: 16, column: 21)
!104 = !DILocation(line: 18, column: 23, scope: !103)
!105 = !DILocation(line: 18, column: 26, scope: !103)
!106 = !DILocation(line: 18, column: 32, scope: !103)
!107 = !DILocation(line: 18, column: 17, scope: !103)
!108 = !DILocation(line: 18, column: 10, scope: !103)
!109 = !DILocation(line: 18, column: 5, scope: !103)
!110 = !DILocation(line: 18, column: 15, scope: !103)
!111 = !DILocation(line: 19, column: 3, scope: !103)
!112 = !DILocation(line: 20, column: 10, scope: !113)
!113 = distinct !DILexicalBlock(scope: !98, file: !3, line: 19, column: 10)
!114 = !DILocation(line: 21, column: 18, scope: !113)
!115 = !DILocation(line: 21, column: 21, scope: !113)
!116 = !DILocation(line: 21, column: 17, scope: !113)
!117 = !DILocation(line: 21, column: 10, scope: !113)
!118 = !DILocation(line: 21, column: 5, scope: !113)
!119 = !DILocation(line: 21, column: 15, scope: !113)
!120 = !DILocation(line: 23, column: 3, scope: !13)
!121 = !DILocalVariable(name: "sum", scope: !13, file: !3, line: 24, type: !21)
!122 = !DILocation(line: 24, column: 7, scope: !13)
!123 = !DILocalVariable(name: "k", scope: !124, file: !3, line: 25, type: !21)
!124 = distinct !DILexicalBlock(scope: !13, file: !3, line: 25, column: 3)
!125 = !DILocation(line: 25, column: 12, scope: !124)
!126 = !DILocation(line: 25, column: 8, scope: !124)
!127 = !DILocation(line: 25, column: 19, scope: !128)
!128 = distinct !DILexicalBlock(scope: !124, file: !3, line: 25, column: 3)
!129 = !DILocation(line: 25, column: 21, scope: !128)
!130 = !DILocation(line: 25, column: 3, scope: !124)
!131 = !DILocation(line: 26, column: 24, scope: !132)
!132 = distinct !DILexicalBlock(scope: !128, file: !3, line: 25, column: 31)
!133 = !DILocation(line: 26, column: 30, scope: !132)
!134 = !DILocation(line: 26, column: 28, scope: !132)
!135 = !DILocation(line: 26, column: 33, scope: !132)
!136 = !DILocation(line: 26, column: 18, scope: !132)
!137 = !DILocation(line: 26, column: 13, scope: !132)
!138 = !DILocation(line: 26, column: 5, scope: !132)
!139 = !DILocation(line: 26, column: 16, scope: !132)
!140 = !DILocation(line: 27, column: 20, scope: !132)
!141 = !DILocation(line: 27, column: 12, scope: !132)
!142 = !DILocation(line: 27, column: 33, scope: !132)
!143 = !DILocation(line: 27, column: 25, scope: !132)
!144 = !DILocation(line: 27, column: 23, scope: !132)
!145 = !DILocation(line: 27, column: 9, scope: !132)
!146 = !DILocation(line: 28, column: 3, scope: !132)
!147 = !DILocation(line: 25, column: 27, scope: !128)
!148 = !DILocation(line: 25, column: 3, scope: !128)
!149 = distinct !{!149, !130, !150}
!150 = !DILocation(line: 28, column: 3, scope: !124)
!151 = !DILocation(line: 29, column: 16, scope: !13)
!152 = !DILocation(line: 29, column: 3, scope: !13)
!153 = !DILocation(line: 29, column: 7, scope: !13)
!154 = !DILocation(line: 29, column: 12, scope: !13)
!155 = !DILocation(line: 29, column: 14, scope: !13)
!156 = !DILocation(line: 30, column: 16, scope: !13)
!157 = !DILocation(line: 30, column: 22, scope: !13)
!158 = !DILocation(line: 30, column: 20, scope: !13)
!159 = !DILocation(line: 30, column: 28, scope: !13)
!160 = !DILocation(line: 30, column: 26, scope: !13)
!161 = !DILocation(line: 30, column: 3, scope: !13)
!162 = !DILocation(line: 30, column: 7, scope: !13)
!163 = !DILocation(line: 30, column: 12, scope: !13)
!164 = !DILocation(line: 30, column: 14, scope: !13)
!165 = !DILocation(line: 31, column: 1, scope: !13)
!166 = !{i32 1}
!167 = !{!"none"}
!168 = !{!"int*"}
!169 = !{!""}
!170 = !{!"out"}
!171 = !DILocalVariable(name: "out", arg: 1, scope: !32, file: !3, line: 33, type: !35)
!172 = !DILocation(line: 33, column: 30, scope: !32)
!173 = !DILocalVariable(name: "lid", scope: !32, file: !3, line: 35, type: !21)
!174 = !DILocation(line: 35, column: 7, scope: !32)
!175 = !DILocation(line: 35, column: 13, scope: !32)
!176 = !DILocation(line: 36, column: 15, scope: !32)
!177 = !DILocation(line: 36, column: 19, scope: !32)
!178 = !DILocation(line: 36, column: 8, scope: !32)
!179 = !DILocation(line: 36, column: 3, scope: !32)
!180 = !DILocation(line: 36, column: 13, scope: !32)
!181 = !DILocalVariable(name: "mirror", scope: !32, file: !3, line: 37, type: !21)
!182 = !DILocation(line: 37, column: 7, scope: !32)
!183 = !DILocation(line: 37, column: 20, scope: !32)
!184 = !DILocation(line: 37, column: 18, scope: !32)
!185 = !DILocalVariable(name: "sum", scope: !32, file: !3, line: 38, type: !21)
!186 = !DILocation(line: 38, column: 7, scope: !32)
!187 = !DILocation(line: 38, column: 18, scope: !32)
!188 = !DILocation(line: 38, column: 13, scope: !32)
!189 = !DILocation(line: 39, column: 31, scope: !32)
!190 = !DILocation(line: 39, column: 3, scope: !32)
!191 = !DILocation(line: 39, column: 7, scope: !32)
!192 = !DILocation(line: 39, column: 24, scope: !32)
!193 = !DILocation(line: 39, column: 29, scope: !32)
!194 = !DILocation(line: 40, column: 1, scope: !32)
!195 = distinct !DISubprogram(name: "diverges", scope: !3, file: !3, line: 42, type: !33, scopeLine: 42, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!196 = !DILocalVariable(name: "out", arg: 1, scope: !195, file: !3, line: 42, type: !35)
!197 = !DILocation(line: 42, column: 34, scope: !195)
!198 = !DILocalVariable(name: "lid", scope: !195, file: !3, line: 43, type: !21)
!199 = !DILocation(line: 43, column: 7, scope: !195)
!200 = !DILocation(line: 43, column: 13, scope: !195)
!201 = !DILocation(line: 44, column: 7, scope: !202)
!202 = distinct !DILexicalBlock(scope: !195, file: !3, line: 44, column: 7)
!203 = !DILocation(line: 44, column: 11, scope: !202)
!204 = !DILocation(line: 44, column: 7, scope: !195)
!205 = !DILocation(line: 45, column: 5, scope: !202)
!206 = !DILocation(line: 47, column: 5, scope: !202)
!207 = !DILocation(line: 48, column: 14, scope: !195)
!208 = !DILocation(line: 48, column: 3, scope: !195)
!209 = !DILocation(line: 48, column: 7, scope: !195)
!210 = !DILocation(line: 48, column: 12, scope: !195)
!211 = !DILocation(line: 49, column: 1, scope: !195)
!212 = distinct !DISubprogram(name: "spins", scope: !3, file: !3, line: 51, type: !213, scopeLine: 51, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!213 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !214)
!214 = !{null, !215}
!215 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !216, size: 64, dwarfAddressSpace: 1)
!216 = !DIDerivedType(tag: DW_TAG_volatile_type, baseType: !21)
!217 = !{!"volatile"}
!218 = !{!"flag"}
!219 = !DILocalVariable(name: "flag", arg: 1, scope: !212, file: !3, line: 51, type: !215)
!220 = !DILocation(line: 51, column: 40, scope: !212)
!221 = !DILocation(line: 52, column: 3, scope: !212)
!222 = !DILocation(line: 53, column: 3, scope: !212)
!223 = !DILocation(line: 53, column: 10, scope: !212)
!224 = !DILocation(line: 53, column: 18, scope: !212)
!225 = distinct !{!225, !222, !226}
!226 = !DILocation(line: 54, column: 5, scope: !212)
!227 = !DILocation(line: 55, column: 1, scope: !212)
!228 = distinct !DISubprogram(name: "endless", scope: !3, file: !3, line: 57, type: !229, scopeLine: 57, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!229 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !230)
!230 = !{null, !231}
!231 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !232, size: 64, dwarfAddressSpace: 1)
!232 = !DIDerivedType(tag: DW_TAG_typedef, name: "ulong", file: !87, line: 134, baseType: !233)
!233 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!234 = !{!"ulong*"}
!235 = !DILocalVariable(name: "out", arg: 1, scope: !228, file: !3, line: 57, type: !231)
!236 = !DILocation(line: 57, column: 35, scope: !228)
!237 = !DILocalVariable(name: "turns", scope: !238, file: !3, line: 58, type: !232)
!238 = distinct !DILexicalBlock(scope: !228, file: !3, line: 58, column: 3)
!239 = !DILocation(line: 58, column: 14, scope: !238)
!240 = !DILocation(line: 58, column: 8, scope: !238)
!241 = !DILocation(line: 58, column: 25, scope: !242)
!242 = distinct !DILexicalBlock(scope: !238, file: !3, line: 58, column: 3)
!243 = !DILocation(line: 58, column: 31, scope: !242)
!244 = !DILocation(line: 58, column: 3, scope: !238)
!245 = !DILocation(line: 59, column: 14, scope: !242)
!246 = !DILocation(line: 59, column: 5, scope: !242)
!247 = !DILocation(line: 59, column: 12, scope: !242)
!248 = !DILocation(line: 58, column: 42, scope: !242)
!249 = !DILocation(line: 58, column: 3, scope: !242)
!250 = distinct !{!250, !244, !251}
!251 = !DILocation(line: 59, column: 14, scope: !238)
!252 = !DILocation(line: 60, column: 1, scope: !228)
