// Declares what the library uses of bionic's header of this name, which Debian does not package.
#pragma once

#define PROP_VALUE_MAX 92

extern "C" int __system_property_get(const char* name, char* value);  // NOLINT(bugprone-reserved-identifier)
