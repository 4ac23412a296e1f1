# A height map and a normal map for each material. After the first run, the depfiles tell Make which
# recipes and images each one was made from.

GPUNOISE ?= gpunoise
ART := ../art
MATERIALS := cobbles plaque

.PHONY: all clean
all: $(MATERIALS:%=build/%-height.png) $(MATERIALS:%=build/%-normal.png)

# One run makes both targets of a pattern rule.
build/%-height.png build/%-normal.png: $(ART)/%.recipe
	$(GPUNOISE) --recipe $< --depfile build/$*.d \
	  -o build/$*-height.png depth=16 --normal-map -o build/$*-normal.png

clean:
	rm -rf build

-include $(MATERIALS:%=build/%.d)
