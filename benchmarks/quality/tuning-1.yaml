# Files that PyPI packages ship, each under its package's licence, and two model-labelled queries for each.
packages:
  - astropy==8.0.3
  - cartopy==0.26.0
  - datashader==0.19.1
  - docutils==0.23.2
  - matplotlib==3.11.2
  - nexusformat==2.1.0
  - pysces==1.2.3
  - scikit-learn==1.10.0
  - scipy==1.18.1
  - statsmodels==0.15.0
  - vega-datasets==0.9.0
files:
  - path: sklearn/datasets/descr/covtype.rst
    kind: prose
    queries:
      - which data is for guessing the kind of tree growing on a plot
      - woodland classification benchmark
  - path: sklearn/datasets/descr/lfw.rst
    kind: prose
    queries:
      - photos of celebrities for telling whether two are the same person
      - where are the notes on face recognition of famous people
  - path: sklearn/datasets/descr/kddcup99.rst
    kind: prose
    queries:
      - spotting hackers in network traffic
      - that anomaly benchmark with simulated attacks
  - path: sklearn/datasets/descr/breast_cancer.rst
    kind: prose
    queries:
      - tumour biopsy measurements, harmful or not
      - notes on the cancer diagnosis data
  - path: sklearn/datasets/descr/california_housing.rst
    kind: prose
    queries:
      - predicting home prices by neighbourhood
      - property values from the census
  - path: sklearn/datasets/descr/twenty_newsgroups.rst
    kind: prose
    queries:
      - forum messages sorted by subject
      - how to stop a text classifier cheating on email headers
  - path: sklearn/datasets/descr/wine_data.rst
    kind: prose
    queries:
      - chemistry of Italian wines
      - which data has alcohol content for three growers
  - path: sklearn/datasets/descr/species_distributions.rst
    kind: prose
    queries:
      - where sloths live in South America
      - animal habitat range data
  - path: astropy-8.0.3.dist-info/licenses/licenses/WCSLIB_LICENSE.rst
    kind: prose
    queries:
      - can I link this library into closed source software
      - the LGPL terms
  - path: astropy-8.0.3.dist-info/licenses/licenses/PYTHON.rst
    kind: prose
    queries:
      - who owned the rights to Python over the years
      - legal terms for redistributing the interpreter
  - path: statsmodels/datasets/star98/src/star98.names
    kind: prose
    queries:
      - what the columns mean in the school test scores
      - codebook with teacher pay and pupil poverty
  - path: statsmodels/datasets/scotland/src/scotland.readme
    kind: prose
    queries:
      - explanation of the Scottish tax vote data
      - who may reuse the data from Gill's book
  - path: scipy/signal/_savitzky_golay.py
    kind: code
    queries:
      - smooth a noisy curve by fitting polynomials in a sliding window
      - code for smoothed derivatives of a signal
  - path: scipy/signal/_peak_finding.py
    kind: code
    queries:
      - locate spikes in a signal and measure how wide they are
      - code that finds local maximums
  - path: astropy/stats/sigma_clipping.py
    kind: code
    queries:
      - throw away outliers far from the median
      - robust average that ignores extreme pixels
  - path: astropy/timeseries/periodograms/bls/bls.c
    kind: code
    queries:
      - C routine that searches light curves for planet transits
      - native code for the box periodogram
  - path: docutils/utils/smartquotes.py
    kind: code
    queries:
      - turn straight quotation marks into typographic ones
      - code that makes proper dashes and ellipses
  - path: docutils/utils/_roman_numerals.py
    kind: code
    queries:
      - convert 14 to XIV
      - parse numbers written the Roman way
  - path: scipy/sparse/csgraph/_laplacian.py
    kind: code
    queries:
      - degree matrix minus adjacency for a network
      - matrix needed for spectral graph partitioning
  - path: sklearn/cluster/_dbscan.py
    kind: code
    queries:
      - group points by density and mark the rest as noise
      - clustering without choosing how many clusters
  - path: sklearn/ensemble/_iforest.py
    kind: code
    queries:
      - detect unusual samples with random trees
      - tree based outlier scoring
  - path: matplotlib/sankey.py
    kind: code
    queries:
      - draw energy flows as arrows of varying width
      - code for flow diagrams
  - path: matplotlib/backends/web_backend/js/mpl.js
    kind: code
    queries:
      - browser script that sends mouse events to the plot server
      - javascript for interactive figures
  - path: docutils/writers/html4css1/html4css1.css
    kind: code
    queries:
      - how warning boxes look in generated web pages
      - default styles for the HTML output
  - path: statsmodels/datasets/scotland/src/scotland_births.html
    kind: html
    queries:
      - how many babies were born in each Scottish council
      - infant death rates by region
  - path: statsmodels/datasets/scotland/src/scotland_housing.html
    kind: html
    queries:
      - rents and new homes in Scotland
      - council tax and dwellings by area
  - path: statsmodels/datasets/scotland/src/scotland_education.html
    kind: html
    queries:
      - exam results and class sizes in Scottish schools
      - how many children attend nursery
  - path: statsmodels/datasets/scotland/src/scotland_devolution.html
    kind: html
    queries:
      - how did Scots vote on having their own parliament
      - turnout in the 1997 referendum
  - path: datashader/examples/user_guide/7_Networks.ipynb
    kind: notebook
    queries:
      - drawing huge graphs with bundled edges
      - tutorial on laying out nodes and links
  - path: datashader/examples/user_guide/1_Plotting_Pitfalls.ipynb
    kind: notebook
    queries:
      - why scatter plots mislead when points overlap
      - common mistakes in visualising big data
  - path: datashader/examples/user_guide/3_Timeseries.ipynb
    kind: notebook
    queries:
      - plot thousands of long curves at once
      - tutorial on showing signals over time without downsampling
  - path: nexusformat/notebooks/nexusformat.ipynb
    kind: notebook
    queries:
      - getting started with reading NeXus files in Python
      - tutorial on slicing and plotting scattering data
  - path: datashader/examples/user_guide/10_Performance.ipynb
    kind: notebook
    queries:
      - tips to make rendering faster
      - which file format loads quickest for big tables
  - path: datashader/examples/user_guide/6_Trimesh.ipynb
    kind: notebook
    queries:
      - rendering an irregular grid of triangles
      - tutorial on unstructured meshes
  - path: pysces/docs/userguide.pdf
    kind: pdf
    queries:
      - manual for simulating metabolic pathways
      - how do I compute the steady state of an enzyme model
  - path: vega_datasets/_data/airports.csv
    kind: table
    queries:
      - where US airfields are located
      - list of airport codes with coordinates
  - path: vega_datasets/_data/seattle-weather.csv
    kind: table
    queries:
      - daily rainfall and wind records
      - how hot and cold it got each day in Seattle
  - path: vega_datasets/_data/la-riots.csv
    kind: table
    queries:
      - people killed in the 1992 Los Angeles unrest
      - victims shot by officers, with age and address
  - path: vega_datasets/_data/us-employment.csv
    kind: table
    queries:
      - monthly job counts by industry
      - how many people worked in construction and retail
  - path: vega_datasets/_data/cars.json
    kind: table
    queries:
      - fuel economy of old automobiles
      - engine power and weight by car model
  - path: statsmodels/datasets/statecrime/statecrime.csv
    kind: table
    queries:
      - homicide and poverty rates for US states
      - is violence related to graduating high school
  - path: statsmodels/datasets/co2/src/maunaloa_c.dat
    kind: table
    queries:
      - atmospheric carbon readings from Hawaii
      - the Keeling curve measurements
  - path: statsmodels/datasets/fertility/fertility.csv
    kind: table
    queries:
      - children per woman in each nation since 1960
      - world birth rates over time
  - path: matplotlib/mpl-data/sample_data/jacksboro_fault_dem.npz
    kind: array
    queries:
      - terrain height grid
      - elevation map of a geological fault
  - path: cartopy/data/netcdf/HadISST1_SST_update.nc
    kind: array
    queries:
      - global ocean temperature map
      - which file came from the Met Office
  - path: matplotlib/mpl-data/sample_data/goog.npz
    kind: array
    queries:
      - Google share prices
      - daily trading volume with opening and closing values
  - path: nexusformat/examples/chopper.nxs
    kind: array
    queries:
      - neutron experiment on magnesium diboride
      - which run has time of flight counts by detector angle
  - path: sklearn/datasets/descr/diabetes.rst
    kind: prose
    queries:
      - predicting how a patient's illness advances from blood tests
      - notes on the diabetes regression data
  - path: sklearn/datasets/descr/digits.rst
    kind: prose
    queries:
      - tiny pictures of numerals written by hand
      - which data is for character recognition
  - path: sklearn/datasets/descr/rcv1.rst
    kind: prose
    queries:
      - big archive of news articles tagged by topic
      - notes on the Reuters corpus
  - path: matplotlib/mpl-data/fonts/ttf/LICENSE_DEJAVU
    kind: prose
    queries:
      - may I sell or alter this typeface
      - legal terms for the bundled fonts
  - path: pysces/nleq2/nleq2_readme.txt
    kind: prose
    queries:
      - how to compile the Fortran equation solver
      - instructions for the Newton method package
  - path: statsmodels/sandbox/stats/notes_fdr.txt
    kind: prose
    queries:
      - jottings on false discovery rates
      - adjusting p-values when running many tests
  - path: statsmodels/datasets/randhie/src/randdesc.txt
    kind: prose
    queries:
      - what the columns mean in the health insurance study
      - codebook with doctor visits and medical spending
  - path: astropy/time/src/parse_times.c
    kind: code
    queries:
      - C routine that reads dates out of strings
      - native code for fast timestamp parsing
  - path: statsmodels/tsa/filters/hp_filter.py
    kind: code
    queries:
      - split an economic series into trend and business cycle
      - code for Hodrick Prescott detrending
  - path: scipy/optimize/_dual_annealing.py
    kind: code
    queries:
      - find the global minimum by gradually cooling
      - random search optimiser with a temperature schedule
  - path: astropy/visualization/lupton_rgb.py
    kind: code
    queries:
      - combine three telescope exposures into a colour picture
      - code that stretches brightness for red green blue composites
  - path: sklearn/utils/src/MurmurHash3.cpp
    kind: code
    queries:
      - fast non-cryptographic hashing in C++
      - code that scrambles a key into 32 bits
  - path: docutils/writers/s5_html/themes/default/slides.js
    kind: code
    queries:
      - browser script that steps through a presentation with the keyboard
      - javascript for the slide show
  - path: cartopy/feature/nightshade.py
    kind: code
    queries:
      - draw the dark side of the Earth on a map
      - code that works out where the sun is at a given time
  - path: statsmodels/datasets/scotland/src/scotland_population.html
    kind: html
    queries:
      - how many people live in each Scottish council
      - share of pensioners and crowding by area
  - path: statsmodels/datasets/scotland/src/scotland_economics.html
    kind: html
    queries:
      - jobless figures across Scotland
      - weekly pay of men and women by region
  - path: datashader/examples/tiling.ipynb
    kind: notebook
    queries:
      - making zoomable map tiles from big data
      - tutorial on saving a pyramid of images to disk or S3
  - path: datashader/examples/user_guide/4_Trajectories.ipynb
    kind: notebook
    queries:
      - plot a very long path of a moving object
      - tutorial with a random walk drawn as a line
  - path: datashader/examples/user_guide/8_Polygons.ipynb
    kind: notebook
    queries:
      - rendering filled shapes such as country outlines
      - tutorial on rasterising polygons with holes
  - path: datashader/examples/getting_started/3_Interactivity.ipynb
    kind: notebook
    queries:
      - make plots redraw when I zoom in
      - getting started with Bokeh and hover tools
  - path: vega_datasets/_data/iowa-electricity.csv
    kind: table
    queries:
      - power produced from coal, nuclear and wind each year
      - growth of renewable energy in Iowa
  - path: vega_datasets/_data/barley.json
    kind: table
    queries:
      - crop harvests at Minnesota farms in the thirties
      - which grain variety yielded most
  - path: statsmodels/datasets/macrodata/macrodata.csv
    kind: table
    queries:
      - quarterly US GDP, inflation and unemployment
      - macroeconomic indicators since 1959
  - path: statsmodels/datasets/elnino/src/elnino.dat
    kind: table
    queries:
      - Pacific sea temperature anomalies by month
      - the El Nino readings
  - path: matplotlib/mpl-data/sample_data/topobathy.npz
    kind: array
    queries:
      - land height and sea floor depth grid
      - topography by latitude and longitude
  - path: scipy/stats/_sobol_direction_numbers.npz
    kind: array
    queries:
      - constants for quasi-random sequences
      - lookup table for the Sobol sampler
  - path: sklearn/datasets/descr/linnerud.rst
    kind: prose
    queries:
      - exercise and body measurements from a fitness club
      - small dataset with several regression targets
  - path: sklearn/datasets/descr/iris.rst
    kind: prose
    queries:
      - petal and sepal sizes of three kinds of flower
      - notes on Fisher's classic plant data
  - path: sklearn/datasets/descr/olivetti_faces.rst
    kind: prose
    queries:
      - grey portraits of forty people from AT&T
      - face pictures with varied lighting and expression
  - path: astropy/extern/README.rst
    kind: prose
    queries:
      - which third party libraries are bundled
      - notes on vendored external code
  - path: datashader/examples/README.md
    kind: prose
    queries:
      - how to get the example notebooks running
      - instructions for downloading the sample data
  - path: scipy/fft/_duccfft/LICENSE.md
    kind: prose
    queries:
      - terms for reusing the Fourier transform library
      - licence of the FFT code
  - path: statsmodels/tsa/statespace/tests/results/frbny_nowcast/Nowcasting/README.md
    kind: prose
    queries:
      - where the New York Fed nowcast code came from
      - readme for the nowcasting model
  - path: astropy/stats/src/wirth_select.c
    kind: code
    queries:
      - find the kth smallest value quickly
      - fast median in C
  - path: astropy/io/votable/src/tablewriter.c
    kind: code
    queries:
      - write table rows out as XML fast
      - C speedup for saving VOTable data
  - path: sklearn/utils/_repr_html/estimator.js
    kind: code
    queries:
      - copy a parameter name to the clipboard
      - script behind the estimator diagram
  - path: statsmodels/tsa/filters/bk_filter.py
    kind: code
    queries:
      - band pass filter for business cycles
      - Baxter and King's method
  - path: scipy/optimize/_basinhopping.py
    kind: code
    queries:
      - global minimum by random jumps and local search
      - hop between basins with Metropolis acceptance
  - path: astropy/stats/jackknife.py
    kind: code
    queries:
      - leave one out resampling
      - estimate bias and standard error by dropping each point
  - path: cartopy/vector_transform.py
    kind: code
    queries:
      - regrid wind arrows onto a map projection
      - interpolate a vector field to a regular grid
  - path: statsmodels/datasets/scotland/src/scotland_changes.html
    kind: html
    queries:
      - how Scottish figures changed over the years
      - population change in Scotland's council areas
  - path: statsmodels/datasets/scotland/src/scotland_econ_summary.html
    kind: html
    queries:
      - overview of the Scottish economy
      - summary of economic statistics by area
  - path: datashader/examples/user_guide/5_Grids.ipynb
    kind: notebook
    queries:
      - resampling rasters and quadmeshes
      - how to draw gridded data
  - path: datashader/examples/getting_started/2_Pipeline.ipynb
    kind: notebook
    queries:
      - the stages from data to picture
      - walk through projection, aggregation and colormapping
  - path: datashader/examples/user_guide/13_Geopandas.ipynb
    kind: notebook
    queries:
      - plot a GeoDataFrame directly
      - rendering geographic shapes from geopandas
  - path: datashader/examples/user_guide/9_Extending.ipynb
    kind: notebook
    queries:
      - how to add my own glyph or reduction
      - customising the library with new components
  - path: vega_datasets/_data/stocks.csv
    kind: table
    queries:
      - monthly share prices of tech companies
      - stock price by ticker symbol
  - path: vega_datasets/_data/crimea.json
    kind: table
    queries:
      - soldiers dead of wounds and disease
      - Nightingale's war mortality figures
  - path: statsmodels/datasets/copper/copper.csv
    kind: table
    queries:
      - world copper consumption and price
      - metal market figures by year
  - path: statsmodels/datasets/longley/longley.csv
    kind: table
    queries:
      - employment against GNP and armed forces
      - the Longley regression data
  - path: cartopy/io/srtm.npz
    kind: array
    queries:
      - which elevation tiles exist
      - mask of shuttle radar coverage
  - path: scipy/interpolate/tests/data/gcvspl.npz
    kind: array
    queries:
      - reference values for the smoothing spline
      - test points for cross-validated splines
