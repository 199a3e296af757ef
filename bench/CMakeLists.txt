# The core with kernels.c added: the shipped compiler options, and exports that the shipped module lacks.
cmake_minimum_required(VERSION 3.20)
project(kernelscope_bench C)

add_subdirectory(.. core)
target_sources(kernelscope PRIVATE kernels.c)
