; ModuleID = 'sha256.cl'
source_filename = "sha256.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
target triple = "spir64"

; Function Attrs: convergent nofree norecurse nounwind
define dso_local spir_kernel void @sha256(i32 addrspace(1)* nocapture noundef readonly %0, i32 addrspace(2)* nocapture noundef readonly %1, i32 addrspace(1)* nocapture noundef writeonly %2) local_unnamed_addr #0 !kernel_arg_addr_space !4 !kernel_arg_access_qual !5 !kernel_arg_type !6 !kernel_arg_base_type !6 !kernel_arg_type_qual !7 !kernel_arg_name !8 {
  %4 = alloca [64 x i32], align 4
  %5 = bitcast [64 x i32]* %4 to i8*
  %6 = tail call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #5
  call void @llvm.lifetime.start.p0i8(i64 256, i8* nonnull %5) #6
  %7 = shl i64 %6, 4
  %8 = getelementptr i32, i32 addrspace(1)* %0, i64 %7
  %9 = bitcast i32 addrspace(1)* %8 to i8 addrspace(1)*
  call void @llvm.memcpy.p0i8.p1i8.i64(i8* noundef nonnull align 4 dereferenceable(64) %5, i8 addrspace(1)* noundef align 4 dereferenceable(64) %9, i64 64, i1 false), !tbaa !9
  br label %10

10:                                               ; preds = %3, %10
  %11 = phi i32 [ %43, %10 ], [ 16, %3 ]
  %12 = add nsw i32 %11, -16
  %13 = sext i32 %12 to i64
  %14 = getelementptr inbounds [64 x i32], [64 x i32]* %4, i64 0, i64 %13
  %15 = load i32, i32* %14, align 4, !tbaa !9
  %16 = add nsw i32 %11, -15
  %17 = sext i32 %16 to i64
  %18 = getelementptr inbounds [64 x i32], [64 x i32]* %4, i64 0, i64 %17
  %19 = load i32, i32* %18, align 4, !tbaa !9
  %20 = tail call i32 @llvm.fshl.i32(i32 %19, i32 %19, i32 25)
  %21 = tail call i32 @llvm.fshl.i32(i32 %19, i32 %19, i32 14)
  %22 = xor i32 %20, %21
  %23 = lshr i32 %19, 3
  %24 = xor i32 %22, %23
  %25 = add nsw i32 %11, -7
  %26 = sext i32 %25 to i64
  %27 = getelementptr inbounds [64 x i32], [64 x i32]* %4, i64 0, i64 %26
  %28 = load i32, i32* %27, align 4, !tbaa !9
  %29 = add nsw i32 %11, -2
  %30 = sext i32 %29 to i64
  %31 = getelementptr inbounds [64 x i32], [64 x i32]* %4, i64 0, i64 %30
  %32 = load i32, i32* %31, align 4, !tbaa !9
  %33 = tail call i32 @llvm.fshl.i32(i32 %32, i32 %32, i32 15)
  %34 = tail call i32 @llvm.fshl.i32(i32 %32, i32 %32, i32 13)
  %35 = xor i32 %33, %34
  %36 = lshr i32 %32, 10
  %37 = xor i32 %35, %36
  %38 = add i32 %28, %15
  %39 = add i32 %38, %24
  %40 = add i32 %39, %37
  %41 = zext i32 %11 to i64
  %42 = getelementptr inbounds [64 x i32], [64 x i32]* %4, i64 0, i64 %41
  store i32 %40, i32* %42, align 4, !tbaa !9
  %43 = add nuw nsw i32 %11, 1
  %44 = icmp ult i32 %11, 63
  br i1 %44, label %10, label %70

45:                                               ; preds = %70
  %46 = shl i64 %6, 3
  %47 = add i32 %109, 1779033703
  %48 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %46
  store i32 %47, i32 addrspace(1)* %48, align 4, !tbaa !9
  %49 = add i32 %79, -1150833019
  %50 = or i64 %46, 1
  %51 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %50
  store i32 %49, i32 addrspace(1)* %51, align 4, !tbaa !9
  %52 = add i32 %78, 1013904242
  %53 = or i64 %46, 2
  %54 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %53
  store i32 %52, i32 addrspace(1)* %54, align 4, !tbaa !9
  %55 = add i32 %77, -1521486534
  %56 = or i64 %46, 3
  %57 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %56
  store i32 %55, i32 addrspace(1)* %57, align 4, !tbaa !9
  %58 = add i32 %108, 1359893119
  %59 = or i64 %46, 4
  %60 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %59
  store i32 %58, i32 addrspace(1)* %60, align 4, !tbaa !9
  %61 = add i32 %75, -1694144372
  %62 = or i64 %46, 5
  %63 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %62
  store i32 %61, i32 addrspace(1)* %63, align 4, !tbaa !9
  %64 = add i32 %74, 528734635
  %65 = or i64 %46, 6
  %66 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %65
  store i32 %64, i32 addrspace(1)* %66, align 4, !tbaa !9
  %67 = add i32 %73, 1541459225
  %68 = or i64 %46, 7
  %69 = getelementptr inbounds i32, i32 addrspace(1)* %2, i64 %68
  store i32 %67, i32 addrspace(1)* %69, align 4, !tbaa !9
  call void @llvm.lifetime.end.p0i8(i64 256, i8* nonnull %5) #6
  ret void

70:                                               ; preds = %10, %70
  %71 = phi i32 [ %110, %70 ], [ 0, %10 ]
  %72 = phi i32 [ %73, %70 ], [ 1541459225, %10 ]
  %73 = phi i32 [ %74, %70 ], [ 528734635, %10 ]
  %74 = phi i32 [ %75, %70 ], [ -1694144372, %10 ]
  %75 = phi i32 [ %108, %70 ], [ 1359893119, %10 ]
  %76 = phi i32 [ %77, %70 ], [ -1521486534, %10 ]
  %77 = phi i32 [ %78, %70 ], [ 1013904242, %10 ]
  %78 = phi i32 [ %79, %70 ], [ -1150833019, %10 ]
  %79 = phi i32 [ %109, %70 ], [ 1779033703, %10 ]
  %80 = tail call i32 @llvm.fshl.i32(i32 %75, i32 %75, i32 26)
  %81 = tail call i32 @llvm.fshl.i32(i32 %75, i32 %75, i32 21)
  %82 = xor i32 %80, %81
  %83 = tail call i32 @llvm.fshl.i32(i32 %75, i32 %75, i32 7)
  %84 = xor i32 %82, %83
  %85 = and i32 %74, %75
  %86 = xor i32 %75, -1
  %87 = and i32 %73, %86
  %88 = zext i32 %71 to i64
  %89 = getelementptr inbounds i32, i32 addrspace(2)* %1, i64 %88
  %90 = load i32, i32 addrspace(2)* %89, align 4, !tbaa !9
  %91 = getelementptr inbounds [64 x i32], [64 x i32]* %4, i64 0, i64 %88
  %92 = load i32, i32* %91, align 4, !tbaa !9
  %93 = add i32 %84, %85
  %94 = add i32 %93, %72
  %95 = add i32 %94, %87
  %96 = add i32 %95, %90
  %97 = add i32 %96, %92
  %98 = tail call i32 @llvm.fshl.i32(i32 %79, i32 %79, i32 30)
  %99 = tail call i32 @llvm.fshl.i32(i32 %79, i32 %79, i32 19)
  %100 = xor i32 %98, %99
  %101 = tail call i32 @llvm.fshl.i32(i32 %79, i32 %79, i32 10)
  %102 = xor i32 %100, %101
  %103 = xor i32 %77, %78
  %104 = and i32 %103, %79
  %105 = and i32 %77, %78
  %106 = xor i32 %104, %105
  %107 = add i32 %106, %102
  %108 = add i32 %97, %76
  %109 = add i32 %107, %97
  %110 = add nuw nsw i32 %71, 1
  %111 = icmp ult i32 %71, 63
  br i1 %111, label %70, label %45
}

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture) #1

; Function Attrs: convergent mustprogress nofree nounwind readnone willreturn
declare dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) local_unnamed_addr #2

; Function Attrs: argmemonly mustprogress nofree nosync nounwind willreturn
declare void @llvm.lifetime.end.p0i8(i64 immarg, i8* nocapture) #1

; Function Attrs: nofree nosync nounwind readnone speculatable willreturn
declare i32 @llvm.fshl.i32(i32, i32, i32) #3

; Function Attrs: argmemonly nofree nounwind willreturn
declare void @llvm.memcpy.p0i8.p1i8.i64(i8* noalias nocapture writeonly, i8 addrspace(1)* noalias nocapture readonly, i64, i1 immarg) #4

attributes #0 = { convergent nofree norecurse nounwind "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { argmemonly mustprogress nofree nosync nounwind willreturn }
attributes #2 = { convergent mustprogress nofree nounwind readnone willreturn "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { nofree nosync nounwind readnone speculatable willreturn }
attributes #4 = { argmemonly nofree nounwind willreturn }
attributes #5 = { convergent nounwind readnone willreturn }
attributes #6 = { nounwind }

!llvm.module.flags = !{!0, !1}
!opencl.ocl.version = !{!2}
!opencl.spir.version = !{!2}
!llvm.ident = !{!3}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 7, !"frame-pointer", i32 2}
!2 = !{i32 1, i32 2}
!3 = !{!"Debian clang version 14.0.6"}
!4 = !{i32 1, i32 2, i32 1}
!5 = !{!"none", !"none", !"none"}
!6 = !{!"uint*", !"uint*", !"uint*"}
!7 = !{!"const", !"const", !""}
!8 = !{!"blocks", !"round_keys", !"digests"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
