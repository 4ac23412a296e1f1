cmake_minimum_required(VERSION 3.20)
project(embed LANGUAGES C)

find_package(gpunoise REQUIRED)
add_executable(embed embed.c)
target_link_libraries(embed PRIVATE gpunoise::library) # Or gpunoise::static.
