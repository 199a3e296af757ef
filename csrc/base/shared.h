// Marks a typedef whose members JavaScript knows by name, through js/generated/bindings.js: a struct of
// doubles, or an enum that counts from zero.
#pragma once

#define KS_SHARED
