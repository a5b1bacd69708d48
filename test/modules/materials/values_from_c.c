#include <sconce/sconce.h>

#include <math.h>

#define EXPECT(condition)                                                                          \
    if (!(condition)) {                                                                            \
        return __LINE__;                                                                           \
    }

/// Returns the line of the first expectation that fails, or 0. Four calls are to be refused.
int use_values_from_c(sconce_context* context, sconce_material material) {
    const sconce_materials* materials = SCONCE_FIND(context, materials);
    void* self = materials->self;
    const sconce_value whole = sconce_int(2147483601);
    const sconce_value too_large = sconce_int(INT64_C(2147483648));
    const sconce_value color = sconce_color(0, 1, 0, 1);
    sconce_value value = sconce_float(0);
    sconce_parameter parameter = SCONCE_PARAMETER_INIT;
    uint32_t had_entry = 0;

    EXPECT(materials->set(self, material, "Whole", &whole) == SCONCE_OK)
    EXPECT(materials->set(self, material, "Whole", &too_large) == SCONCE_INVALID)
    EXPECT(materials->get(self, material, "Whole", SCONCE_VALUE_INT, &value) == SCONCE_OK)
    EXPECT(value.integer == 2147483601)
    EXPECT(materials->get(self, material, "Whole", SCONCE_VALUE_BOOL, &value) == SCONCE_INVALID)
    EXPECT(materials->set(self, material, "Nothing", &whole) == SCONCE_NOT_FOUND)

    EXPECT(materials->set(self, material, "Paint", &color) == SCONCE_OK)
    EXPECT(materials->set_lane(self, material, "Paint", 0, 1) == SCONCE_OK)
    EXPECT(materials->set_lane(self, material, "Paint", 2, INFINITY) == SCONCE_INVALID)

    EXPECT(materials->reset(self, material, "Whole", &had_entry) == SCONCE_OK && had_entry == 1)
    EXPECT(materials->reset(self, material, "Whole", NULL) == SCONCE_OK)
    EXPECT(materials->parameter(self, material, 1, &parameter) == SCONCE_OK)
    EXPECT(parameter.value.type == SCONCE_VALUE_INT && parameter.value.integer == 7)
    return 0;
}
