cmake_minimum_required(VERSION 3.20)
project(reverse LANGUAGES CXX CUDA)

add_executable(reverse reverse.cu)

enable_testing()
add_test(NAME reverse COMMAND reverse)
