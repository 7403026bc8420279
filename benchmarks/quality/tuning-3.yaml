# As tuning-1.yaml, from other packages.
packages:
  - cobra==0.32.1
  - hvplot==0.7.3
  - idaes-examples==2.10.0
  - landlab==2.12.0
  - mne==1.13.2
  - nipype==1.12.0
  - openmdao==3.46.0
  - pingouin==0.7.0
  - plotnine==0.15.9
  - psychopy==2026.2.5
  - pyrolite==0.3.8.post1
  - pywavelets==1.10.0
  - quantecon==0.13.1
  - refnx==0.1.68
  - sasview==6.2.0
  - sunpy==8.0.1
files:
  - path: plotnine/.agents/skills/plotnine/references/color-and-accessibility.md
    kind: prose
    queries:
      - which palettes work for people who can't tell red from green
      - advice on picking chart colours everyone can read
  - path: plotnine/.agents/skills/plotnine/references/composition.md
    kind: prose
    queries:
      - put several charts next to each other in one figure
      - operators for stacking plots
  - path: plotnine/.agents/skills/plotnine/references/saving-and-export.md
    kind: prose
    queries:
      - write a chart to disk at a given size and resolution
      - how to get a figure out as PNG or PDF
  - path: plotnine/.agents/skills/plotnine/references/data-preparation.md
    kind: prose
    queries:
      - reshape a wide table to long before charting
      - notes on tidying a dataframe for plots
  - path: plotnine/.agents/skills/plotnine/references/maps.md
    kind: prose
    queries:
      - shade regions by value from a shapefile
      - guide to drawing country outlines
  - path: psychopy/demos/builder/Experiments/BART/README.md
    kind: prose
    queries:
      - the game where you keep inflating for money until it pops
      - experiment that measures how much people gamble
  - path: psychopy/demos/builder/Experiments/sternberg/README.md
    kind: prose
    queries:
      - was this item in the list you just saw
      - short term recall study where longer sets slow the answer
  - path: psychopy/demos/builder/Experiments/navon/README.md
    kind: prose
    queries:
      - big letters built out of little ones
      - study of seeing the whole before the details
  - path: psychopy/demos/builder/Design Templates/psychophysicsStaircase/README.md
    kind: prose
    queries:
      - find the faintest pattern someone can see
      - contrast drops after three right answers
  - path: psychopy/demos/builder/Hardware/pump/README.md
    kind: prose
    queries:
      - getting trapped air out of the tubing
      - steps for filling the liquid dispensers
  - path: psychopy/demos/builder/Feature Demos/visualValidator/readme.md
    kind: prose
    queries:
      - check with a photodiode when something really appeared on screen
      - notes on verifying display timing
  - path: psychopy/localization/README.md
    kind: prose
    queries:
      - making interface text available in other languages
      - which strings should be marked for translators
  - path: psychopy/tests/README.md
    kind: prose
    queries:
      - how to write a new unit test for the experiment software
      - contributor guide about catching bugs with pytest
  - path: mne/channels/data/montages/README.md
    kind: prose
    queries:
      - where the electrode layouts came from
      - notes on the sources of the EEG cap templates
  - path: openmdao/docs/readme.md
    kind: prose
    queries:
      - how to build the manual locally
      - rules for writing documentation notebooks
  - path: openmdao/skills/openmdao-builtin-claude/optimization/SKILL.md
    kind: prose
    queries:
      - instructions for an AI assistant on setting objectives and constraints
      - short cheat sheet on design variables and picking a driver
  - path: sunpy/CITATION.rst
    kind: prose
    queries:
      - how to credit the solar physics library in my paper
      - BibTeX entry and wording for the acknowledgements
  - path: sunpy/extern/distro_license.rst
    kind: prose
    queries:
      - the Apache terms
      - legal text with a patent grant from contributors
  - path: sas/example_data/media/testdata_help.rst
    kind: prose
    queries:
      - what each of the bundled scattering samples is
      - catalogue of the practice datasets that come with the program
  - path: idaes_examples/notebooks/docs/dae/index.md
    kind: prose
    queries:
      - intro to the examples that integrate a process over time
      - short page about the Argonne time stepping solver
  - path: sas/docs/_sources/user/qtgui/Perspectives/Fitting/gpu_setup.rst.txt
    kind: prose
    queries:
      - speed up fitting with the graphics card
      - checking that OpenCL drivers are installed
  - path: sas/docs/_sources/user/qtgui/Perspectives/Fitting/pd/polydispersity.rst.txt
    kind: prose
    queries:
      - what to do when the particles are not all the same size
      - lognormal or Schulz spread of radii
  - path: sas/docs/_sources/user/models/raspberry.rst.txt
    kind: prose
    queries:
      - scattering from a big ball coated in little ones
      - model for droplets stabilised by particles
  - path: sas/docs/_sources/user/models/spinodal.rst.txt
    kind: prose
    queries:
      - scattering peak from a mixture that is unmixing
      - intensity formula for phase separation
  - path: sas/docs/_sources/user/qtgui/Perspectives/Fitting/residuals_help.rst.txt
    kind: prose
    queries:
      - how can I tell whether my model matches the measurements
      - explanation of reduced chi squared
  - path: sas/docs/_sources/dev/gl/opengl.rst.txt
    kind: prose
    queries:
      - unfinished developer note on 3D rendering
      - where the scene graph is described
  - path: cobra/flux_analysis/phenotype_phase_plane.py
    kind: code
    queries:
      - how much product a microbe can make at different uptake rates
      - code for carbon yield over a grid of reaction fluxes
  - path: cobra/core/solution.py
    kind: code
    queries:
      - object holding fluxes and shadow prices after solving
      - container for the result of a metabolic optimisation
  - path: cobra/io/json.py
    kind: code
    queries:
      - save a metabolic network to a text file and read it back
      - serialise genes, reactions and metabolites
  - path: landlab/io/legacy_vtk.py
    kind: code
    queries:
      - export a terrain mesh to open in ParaView
      - writer for grid points and cells in the old visualisation format
  - path: landlab/components/area_slope_transporter/area_slope_transporter.py
    kind: code
    queries:
      - how much gravel a river carries given its catchment and steepness
      - power law model of sediment moving downstream
  - path: landlab/components/depression_finder/lake_mapper.py
    kind: code
    queries:
      - find pits in terrain and where they spill over
      - route water across hollows in an elevation model
  - path: mne/io/nirx/_localized_abbr.py
    kind: code
    queries:
      - month and weekday names in German, French and Italian
      - lookup for reading recording dates written in other languages
  - path: mne/beamformer/resolution_matrix.py
    kind: code
    queries:
      - how much brain sources leak into each other under a spatial filter
      - point spread of the LCMV inverse
  - path: nipype/interfaces/niftyseg/stats.py
    kind: code
    queries:
      - wrapper for getting the mean or volume from a segmented scan
      - run the command that gives summary numbers for an image
  - path: nipype/interfaces/workbench/cifti.py
    kind: code
    queries:
      - blur brain data along the cortical surface
      - wrapper for the connectome smoothing command
  - path: pingouin/circular.py
    kind: code
    queries:
      - average a set of compass directions
      - test whether angles are spread evenly
  - path: pingouin/reliability.py
    kind: code
    queries:
      - do different judges give consistent scores
      - internal consistency of questionnaire items
  - path: psychopy/parallel/_inpout.py
    kind: code
    queries:
      - set pins on the printer port under Windows
      - driver code for sending trigger bytes over LPT
  - path: psychopy/contrib/mseq.py
    kind: code
    queries:
      - pseudo random trial order from a shift register
      - generate maximum length sequences with low autocorrelation
  - path: pyrolite/geochem/magma.py
    kind: code
    queries:
      - how much sulfur molten rock can hold
      - correct iron and sodium in lava to a fixed magnesium level
  - path: pywt/_multilevel.py
    kind: code
    queries:
      - split a signal into coarse and detail bands at several scales
      - rebuild an image from its wavelet coefficients
  - path: quantecon/_rank_nullspace.py
    kind: code
    queries:
      - find the vectors a matrix sends to zero
      - count independent columns using singular values
  - path: quantecon/markov/core.py
    kind: code
    queries:
      - long run probabilities from a transition matrix
      - simulate random hops between states
  - path: refnx/reduce/peak_utils.py
    kind: code
    queries:
      - locate the centre and width of a bump
      - helpers for centre of mass and fitting a bell curve
  - path: refnx/_lib/emcee/backends/hdf.py
    kind: code
    queries:
      - keep MCMC samples on disk as the run goes
      - storage for walker positions using h5py
  - path: sunpy/visualization/animator/mapsequenceanimator.py
    kind: code
    queries:
      - play a series of sun images like a movie
      - viewer with a slider for stepping through solar frames
  - path: sas/docs/_downloads/f8a9868023eae507981fa7ecd0f76914/hayter_msa.c
    kind: code
    queries:
      - C code for charged spheres repelling each other in salt water
      - structure factor with electrostatic screening
  - path: sas/docs/_downloads/7acd903b2a85b6d8b87d14aad7bdcdcf/sas_erf.c
    kind: code
    queries:
      - approximate the integral of a Gaussian in C
      - the special function borrowed from Cephes
  - path: mne/report/js_and_css/report.js
    kind: code
    queries:
      - browser script that filters sections by tag
      - javascript keeping the contents list in step with scrolling
  - path: nipype/utils/spm_get_doc.m
    kind: code
    queries:
      - Matlab function that fetches help text by name
      - pull a description out of the SPM configuration
  - path: landlab/components/flexure/_ext/flexure1d.pyx
    kind: code
    queries:
      - how far the crust sags under a weight along a line
      - Cython loop for plate bending
  - path: sas/docs/user/qtgui/Calculators/kiessig_calculator_help.html
    kind: html
    queries:
      - work out how thick a film is from fringe spacing
      - help for the tool that turns a peak position into a size
  - path: sas/docs/user/qtgui/Perspectives/Invariant/invariant_help.html
    kind: html
    queries:
      - get volume fraction and surface area from total scattering
      - page about the Porod integral that does not depend on shape
  - path: sas/docs/user/qtgui/Perspectives/Fitting/magnetism/magnetism.html
    kind: html
    queries:
      - how neutron spin changes what the sample scatters
      - page on spin flip cross sections
  - path: sas/docs/user/qtgui/Calculators/image_viewer_help.html
    kind: html
    queries:
      - open a TIFF or JPEG from the detector
      - help on turning a picture into intensity values
  - path: sas/docs/user/qtgui/Perspectives/Fitting/optimizer.html
    kind: html
    queries:
      - which fitting algorithm avoids getting stuck in a local minimum
      - comparison of simplex, DREAM and Levenberg-Marquardt
  - path: idaes_examples/archive/pecos/simple_report.html
    kind: html
    queries:
      - summary of which sensor readings failed their checks
      - data quality results listing gaps and out of range values
  - path: sas/system/credits.html
    kind: html
    queries:
      - which open source packages the scattering program is built on
      - page of authors and licences for bundled components
  - path: sas/qtgui/Utilities/WhatsNew/messages/6.1.0/2.html
    kind: html
    queries:
      - announcement that you can now redefine a model's parameters
      - release news about writing your own C models in the GUI
  - path: openmdao/docs/openmdao_book/examples/hohmann_transfer/hohmann_transfer.ipynb
    kind: notebook
    queries:
      - cheapest way to lift a satellite to a higher orbit
      - two engine burns to reach geostationary
  - path: openmdao/docs/openmdao_book/examples/betz_limit.ipynb
    kind: notebook
    queries:
      - the most power a windmill can take from the air
      - example that finds the ceiling on rotor efficiency
  - path: openmdao/docs/openmdao_book/advanced_user_guide/complex_step.ipynb
    kind: notebook
    queries:
      - getting gradients with a tiny imaginary perturbation
      - pitfalls when differentiating a model using imaginary numbers
  - path: openmdao/docs/openmdao_book/other_useful_docs/developer_docs/signing_commits.ipynb
    kind: notebook
    queries:
      - set up a GPG key for git
      - how to get the verified badge on my changes
  - path: openmdao/docs/openmdao_book/features/building_blocks/components/external_code_comp.ipynb
    kind: notebook
    queries:
      - call a separate executable from inside my model
      - wrap a legacy program through its input and output files
  - path: idaes_examples/notebooks/docs/flowsheets/temperature_swing_adsorption/temperature_swing_adsorption.ipynb
    kind: notebook
    queries:
      - pull CO2 out of exhaust by heating and cooling a sorbent
      - simulation of a packed bed that traps carbon
  - path: idaes_examples/archive/matopt/nanowire_design_src.ipynb
    kind: notebook
    queries:
      - best arrangement of atoms in a tiny semiconductor rod
      - materials optimisation on a wurtzite lattice
  - path: idaes_examples/notebooks/docs/diagnostics/degeneracy_hunter.ipynb
    kind: notebook
    queries:
      - track down redundant constraints that upset the solver
      - tutorial on finding linearly dependent equations
  - path: idaes_examples/notebooks/docs/flowsheets/methanol_synthesis.ipynb
    kind: notebook
    queries:
      - plant that makes alcohol from syngas
      - costing a process fed with hydrogen and carbon monoxide
  - path: hvplot/examples/user_guide/NetworkX.ipynb
    kind: notebook
    queries:
      - interactive drawings of nodes and edges
      - examples of laying out a graph with bokeh
  - path: hvplot/examples/user_guide/Streaming.ipynb
    kind: notebook
    queries:
      - charts that update as new data arrives
      - live plots of a running feed
  - path: idaes_examples/archive/power_gen/subcritical/subcritical_boiler_src.ipynb
    kind: notebook
    queries:
      - model of water circulating between the drum and furnace walls
      - steam generator example for a power station
  - path: sas/docs/_downloads/ba5bd435a71eaf95863152cc9a92c294/subtracting_a_model_calculation_from_real_data_v5.pdf
    kind: pdf
    queries:
      - tutorial on taking a computed curve away from my measurement
      - how to remove a fitted contribution from scattering data
  - path: sas/docs/_downloads/174575af371f70c03ad2f2eb9fb4de4a/gensas_orientational_average.pdf
    kind: pdf
    queries:
      - scattering from a cube averaged over all rotations
      - printed script that turns a sample every way and combines the patterns
  - path: hvplot/examples/data/crime.csv
    kind: table
    queries:
      - murders and burglaries per year
      - how offence rates changed over the decades
  - path: idaes_examples/archive/data_reconciliation/plant_data_meta.csv
    kind: table
    queries:
      - what the boiler sensor tags mean and their units
      - key to the steam and flue gas measurement names
  - path: idaes_examples/notebooks/docs/properties/CO2_IL_298.csv
    kind: table
    queries:
      - how much gas dissolves in an ionic liquid
      - carbon dioxide solubility at different pressures
  - path: mne/channels/data/montages/spherical_1020.tsv
    kind: table
    queries:
      - coordinates of scalp electrodes
      - where Cz and Fp1 sit on the head
  - path: mne/datasets/sleep_physionet/temazepam_records.csv
    kind: table
    queries:
      - who took the sleeping pill and who got placebo
      - list of overnight recordings from the drug trial
  - path: nipype/testing/data/fmri_timeseries.csv
    kind: table
    queries:
      - activity over time in different brain regions
      - scanner signal for hippocampus, amygdala and thalamus
  - path: pingouin/datasets/chi2_independence.csv
    kind: table
    queries:
      - heart disease patients with cholesterol and blood pressure
      - cardiac risk factors by age and sex
  - path: pingouin/datasets/anova.csv
    kind: table
    queries:
      - do blondes hurt more easily than brunettes
      - small table of pain tolerance scores
  - path: pingouin/datasets/rm_anova.csv
    kind: table
    queries:
      - how badly people want to squash scary or gross bugs
      - ratings of fear and disgust against the urge to kill
  - path: plotnine/data/msleep.csv
    kind: table
    queries:
      - how many hours different animals rest each day
      - mammals with their diet, brain size and REM time
  - path: plotnine/data/meat.csv
    kind: table
    queries:
      - monthly livestock and poultry output since the forties
      - cattle versus chicken production over time
  - path: plotnine/data/txhousing.csv
    kind: table
    queries:
      - homes sold in Texas towns
      - property market prices and listings by month
  - path: psychopy/demos/builder/Experiments/BigFiveInventory/mini_IPIP.xlsx
    kind: table
    queries:
      - short personality questionnaire
      - spreadsheet of statements about being outgoing or sympathetic
  - path: psychopy/demos/builder/Experiments/stroopExtended/trialTypes.xlsx
    kind: table
    queries:
      - colour words shown in matching or clashing ink
      - sheet of conditions with the right arrow key for each word
  - path: pyrolite/data/radii/shannon.csv
    kind: table
    queries:
      - how big each ion is
      - atom sizes in crystals by charge and number of neighbours
  - path: pyrolite/data/timescale/geotimescale_202412.csv
    kind: table
    queries:
      - when the Jurassic began and ended
      - divisions of Earth's history in millions of years
  - path: pyrolite/data/geochem/refcomp/CH_PalmeONeill2014.csv
    kind: table
    queries:
      - element abundances in primitive meteorites
      - reference composition for normalising rock analyses
  - path: pywt/data/ecg.npz
    kind: array
    queries:
      - sample heartbeat trace
      - short recording of the heart's electrical signal
  - path: pywt/data/sst_nino3.npz
    kind: array
    queries:
      - Pacific ocean warmth over the years
      - the El Nino temperature series
  - path: pywt/tests/data/wavelab_test_signals.npz
    kind: array
    queries:
      - reference waveforms like chirps, bumps and Doppler
      - standard synthetic curves for trying out denoising
  - path: openmdao/test_suite/matrices/Harvard500.npz
    kind: array
    queries:
      - sparse matrix of links between university web pages
      - the 500 by 500 sparsity example
  - path: sunpy/data/test/camera.npy
    kind: array
    queries:
      - greyscale test photo stored as an array
      - the picture of the man with a tripod
  - path: sunpy/data/test/sci_xrsf-l2-avg1m_g16_d20210101_truncated.nc
    kind: array
    queries:
      - X-ray brightness of the sun minute by minute
      - weather satellite readings used to spot flares
  - path: sas/example_data/2d_data/33837rear_2D_1.75_16.5_NXcanSAS_v3.h5
    kind: array
    queries:
      - two dimensional neutron pattern from the back detector
      - the SANS2D run on a sample in a strong magnet
  - path: sas/example_data/1d_data/Lew_Sa3_DSM_QinA.h5
    kind: array
    queries:
      - desmeared ultra small angle X-ray curve
      - merged USAXS and SAXS measurement exported from Irena
